// Two tasks poll through several long sleeps.
stage = 0
async fn s():
  for i in range(3):
    await sleep(10); stage += 1
async fn w(n):
  while stage < n: await yield_now()
  print(n)
async fn main():
  t = spawn s(); a = spawn w(3); b = spawn w(1)
  await a; await b

// expect asyncio, trio, csharp, swift, tokio, smol, tokio-current-thread: 1 3
// expect asyncio, trio, csharp, swift, tokio, smol, tokio-current-thread usually: 1 3
// expect asyncio, trio, csharp, swift, tokio, smol, tokio-current-thread no endless run
