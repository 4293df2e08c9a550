// A timer fires while a task polls for it, except behind an endless chain of microtasks.
done = false
async fn s():
  await sleep(1); done = true
async fn main():
  t = spawn s()
  while not done: await yield_now()
  print("done")

// expect asyncio, trio, csharp, swift, tokio, smol, tokio-current-thread: done
// expect asyncio, trio, csharp, swift, tokio, smol, tokio-current-thread usually: done
// expect asyncio, trio, csharp, swift, tokio, smol, tokio-current-thread no endless run
// expect js endless
