// Long work that never awaits holds its thread. Does the heartbeat notice?
async fn heartbeat():
  for beat in range(2):
    await sleep(1)
    print("beat")

async fn crunch():
  await sleep(0.5)
  block(3)
  print("crunched")

async fn main():
  heart = spawn heartbeat()
  work = spawn crunch()
  await heart; await work

// With one worker, everything else stands still.
// expect asyncio, trio, js, smol, tokio-current-thread: crunched beat beat
// expect tokio workers=1: crunched beat beat
// A pool hides the problem, until there are as many such tasks as workers.
// expect csharp, swift: beat beat crunched
// Unless the blocked worker is the one that drives the timers.
// expect tokio may: beat beat crunched | crunched beat beat
