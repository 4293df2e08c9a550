// Tasks outside every group are cancelled at exit, and their errors end nothing.
async fn fail(): throw "lost"

async fn nap():
  defer print("cancelled")
  await sleep(4)
  print("woke")

async fn main():
  detach fail()
  detach nap()
  await sleep(1)

// expect asyncio-taskgroup: cancelled
