async fn shout(text): return text + "!"

async fn main():
  resolve, p = promise()
  chained = p.then(fn(x): x + "b").then(shout)
  after(2, fn(): resolve("late"))
  after(1, fn(): resolve("a"))
  print(await race(p, sleep(3)), await chained)
  done, signal = promise()
  after(3, done)
  print(await signal, await p, now())

// expect: "a ab!" "none a 4.0"
