async fn value(v, delay):
  await sleep(delay)
  print(v + "-woke")
  return v

async fn main():
  print(await timeout(2, value("a", 1)))
  print(await timeout(1, value("b", 2)))
  await sleep(2)
  print(await timeout(1, sleep(2), "fallback"))

// expect js, csharp: a-woke a none b-woke fallback
// expect others: a-woke a none fallback
