// A task is cancelled before its first step.
async fn child():
  print("ran")

async fn main():
  t = spawn child()
  cancel t
  await sleep(1)

// expect asyncio: (nothing)
// expect trio: ran
// expect swift: ran
// expect trio cancel-unstarted=never-runs: (nothing)
