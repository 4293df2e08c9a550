// A detached task outlives its function and its handle.
async fn later():
  await sleep(1)
  print("detached")

async fn start():
  detach later()

async fn main():
  await start()
  print("returned")
  await sleep(2)

// expect: returned detached
