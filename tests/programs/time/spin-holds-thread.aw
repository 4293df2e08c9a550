// A loop that never yields ends only if another thread runs the timer.
done = false
async fn s():
  await sleep(1); done = true
async fn main():
  t = spawn s()
  await yield_now()
  while not done: pass
  print("done")

// expect csharp, swift, tokio, smol: done
// expect csharp, swift, tokio, smol usually: done
// expect asyncio, trio, js endless
