// The timeout that each turn sets anew does not expire as time passes.
done = false
async fn s():
  await sleep(3); done = true
async fn ping():
  await yield_now()
  return 1
async fn main():
  t = spawn s()
  while not done:
    if await timeout(1, ping()) == none: print("late")
  print("done")

// expect asyncio, trio, csharp, swift, tokio, smol, tokio-current-thread: done
// expect asyncio, trio, csharp, swift, tokio, smol, tokio-current-thread usually: done
// expect asyncio, trio, csharp, swift, tokio, smol, tokio-current-thread no endless run
