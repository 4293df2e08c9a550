// A task releases a lock that another waits for, and asks for it again.
async fn enter(lock):
  async with lock: print("waiter")

async fn main():
  lock = mutex()
  async with lock:
    waiter = spawn enter(lock)
    await sleep(1)
  async with lock: print("again")
  await waiter

// expect smol: again waiter | waiter again
// expect asyncio: waiter again
// expect smol lock-wake=hand-over: waiter again
