async fn value(v, delay):
  await sleep(delay)
  print(v + "-woke")
  return v

async fn fail():
  await sleep(1)
  throw "boom"

async fn main():
  print(await race(value("a", 2), value("b", 1)))
  await sleep(2)
  print(try await race(sleep(2), fail()) catch e -> e)

// expect asyncio, js, csharp: b-woke b a-woke boom
// expect others: b-woke b boom
