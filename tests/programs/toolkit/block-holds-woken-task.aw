// A Tokio worker keeps the task that it has just woken for itself, even while it is blocked.
async fn child(): print("child at " + int(now()))

async fn parent():
  task = spawn child()
  block(2)
  await task

async fn main(): await spawn parent()

// expect tokio: "child at 0" | "child at 2"
// expect swift: "child at 0"
