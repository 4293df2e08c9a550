// Direction: when a cancelled task is waiting for another, which of them stops first?
async fn child():
  defer print("child")
  await sleep(5)

async fn parent():
  defer print("parent")
  task = spawn child()
  await task

async fn main():
  task = spawn parent()
  await sleep(1)
  cancel task
  await sleep(1)
  print("done")

// Bottom-up: the cancellation travels to the child, and comes back as an error.
// expect asyncio: child parent done
// In Trio the parent's own wait notices it too, so either may be first.
// expect trio: child parent done | parent child done
// Simultaneous: both are flagged at once, but in Swift only the sleeper notices.
// expect swift: child parent done
// Top-down: the parent is dropped first, and with it the child's handle.
// expect smol: parent child done
// Tokio keeps a task without a handle, so the child lives until the exit.
// expect tokio usually: parent done child
// expect asyncio direction=top-down usually: parent child done
// expect trio direction=top-down: parent child done
// expect smol direction=bottom-up: child parent done
