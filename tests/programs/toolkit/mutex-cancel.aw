// A waiter is cancelled just as it is given the lock, which must pass on.
async fn enter(lock):
  async with lock: await sleep(1)

async fn main():
  lock = mutex()
  async with lock:
    first = spawn enter(lock)
    await sleep(1)
    second = spawn enter(lock)
    await sleep(1)
  cancel first
  await second
  async with lock: print("free")

// expect js, csharp: (nothing) [unsupported]
// expect others: free
// expect asyncio lock-wake=retry: free
