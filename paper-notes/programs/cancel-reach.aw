// The cancelled task is waiting for a task that it spawned.
async fn inner():
  await sleep(2)
  print("survived")

async fn outer():
  await spawn inner()

async fn main():
  t = spawn outer()
  await sleep(1)
  cancel t
  await sleep(2)

// expect asyncio: (nothing)
// expect tokio: survived
// expect smol: (nothing)
// expect asyncio cancel-reach=inline: survived
