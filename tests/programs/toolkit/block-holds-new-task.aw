// A task that would go straight to sleep may be held before it has started.
async fn sleeper():
  await sleep(2)
  print("sleeper")

async fn blocker():
  task = spawn sleeper()
  block(5)
  await sleep(1)
  print("blocker")
  await task

async fn main(): await spawn blocker()

// expect tokio: sleeper blocker | blocker sleeper
