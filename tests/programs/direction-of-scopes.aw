// A task and one of its scope are both asleep when the first is cancelled.
async fn child():
  defer print("child")
  await sleep(5)

async fn parent():
  scope:
    defer print("parent")
    spawn child()
    await sleep(5)

async fn main():
  task = spawn parent()
  await sleep(1)
  cancel task
  await sleep(1)

// expect trio, swift, tokio, smol direction=top-down: parent child
// expect swift, tokio, smol direction=bottom-up: child parent
// expect trio, swift, tokio, smol direction=simultaneous: parent child | child parent
// Every wait of Trio's is a checkpoint, where the parent notices for itself.
// expect trio: parent child | child parent
