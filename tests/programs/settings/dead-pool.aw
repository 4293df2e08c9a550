// A blocking pool that is never used does not change when a task may be collected.
async fn stuck():
  defer print("lost")
  await never()
async fn main():
  spawn stuck()
  print("main")
async fn never_called():
  await spawn_blocking(fn(): 1)

// expect asyncio-eager: main lost
