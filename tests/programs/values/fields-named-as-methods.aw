async fn slow(word):
  await sleep(1)
  print(word)

async fn main():
  r = {wait = async fn(): await slow("field"), close = fn(a, b): a + b, append = fn(x): x * 2,
       cancel = fn(): "not cancelled"}
  e = event(); e.set()
  for x in [r, e]: await x.wait()
  await join(r.wait(), e.wait())
  xs = []; xs.append(r.append(2))
  t = token(); t.cancel()
  print(xs, r.close(1, 2), r.cancel(), try t.check() catch e -> e)

// expect: field field "[4] 3 not cancelled cancelled"
