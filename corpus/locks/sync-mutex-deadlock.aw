// A lock that blocks its thread is held across an await. Rust refuses to compile this.
async fn update(lock):
  with lock:
    await sleep(1)
  print("updated")

async fn main():
  lock = sync_mutex()
  first = spawn update(lock)
  second = spawn update(lock)
  await first; await second

// The second task blocks the only worker, so the first can never wake to release the lock.
// expect asyncio, trio, js, smol, tokio-current-thread: (nothing) [deadlock]
// expect tokio workers=1: (nothing) [deadlock]
// A spare worker saves it, until there are more waiting tasks than workers.
// expect csharp, swift, tokio: updated updated
