// The cure for blocked-worker.aw: the long work goes to a pool of threads that is meant for it.
async fn heartbeat():
  for beat in range(2):
    await sleep(1)
    print("beat")

fn crunch():
  block(3)
  return "crunched"

async fn main():
  heart = spawn heartbeat()
  print(await spawn_blocking(crunch))
  await heart

// expect: beat beat crunched
// expect tokio-current-thread: beat beat crunched
