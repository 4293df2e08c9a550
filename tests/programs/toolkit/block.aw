async fn hog():
  block(2)

async fn main():
  task = spawn hog()
  await sleep(1)
  print(now())
  await task

// expect asyncio, trio, tokio-current-thread: 2.0
// expect js, csharp: 3.0
// expect tokio: 1.0 | 2.0
// expect others: 1.0
// expect tokio workers=1: 2.0
