// A race only borrows `first`, so it keeps its place in the lock's queue when it loses.
db = mutex()

async fn backup():
  async with db: await sleep(4)

async fn save(name):
  async with db: print(name, "saved")
  return true

async fn main():
  detach backup()
  await sleep(1)
  first = save("first")
  if not await race(first, sleep(1)):
    await save("second")

// The lock is handed to `first`, which nothing polls any more.
// expect tokio, smol: (nothing) [deadlock]
// Here the loser is a task, which goes on.
// expect asyncio, js, csharp: "first saved" "second saved"
// Trio cancels the loser, which leaves the queue.
// expect trio: "second saved"
