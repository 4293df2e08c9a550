fn work():
  block(1)
  return now()

async fn main():
  print(await join(spawn_blocking(work), spawn_blocking(work), spawn_blocking(work)))

// expect: "[1.0, 1.0, 1.0]"
// expect blocking-threads=2: "[1.0, 1.0, 2.0]"
// expect blocking-threads=1: "[1.0, 2.0, 3.0]"
