// Nothing refers to the task, or to what it waits for.
async fn lost():
  defer print("ended")
  await never()

async fn main():
  spawn lost()
  await sleep(1)
  print("main")

// expect asyncio: main ended | ended main
