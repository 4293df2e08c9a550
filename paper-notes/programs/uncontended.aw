// Does taking a free lock let another task run?
async fn other():
  print("other")

async fn main():
  lock = mutex()
  spawn other()
  async with lock: pass
  async with lock: print("locked")
  await sleep(1)

// expect trio: other locked
// expect asyncio: locked other
// expect trio uncontended=prompt: locked other
