fn work(name):
  block(3)
  print(name)

async fn main():
  spawn_blocking(fn(): work("started"))
  await timeout(1, spawn_blocking(fn(): work("given-up")))
  spawn_blocking(fn(): work("left"))

// expect asyncio blocking-threads=1: started left
// expect tokio blocking-threads=1: started given-up left
