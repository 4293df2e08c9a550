// A task is asleep when the block of its group ends.
async fn work():
  await sleep(1)
  print("finished")

async fn main():
  scope:
    spawn work()
  print("left")
  await sleep(2)

// expect asyncio: finished left
// expect tokio-current-thread: left
// expect tokio-current-thread group-exit=wait: finished left
