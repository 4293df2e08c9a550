// The first waiter is cancelled just before the release. asyncio wakes the second a turn later.
lock = mutex()

async fn enter(tag):
  async with lock: print(tag)

async fn main():
  async with lock:
    first = spawn enter("first")
    second = spawn enter("second")
    await sleep(1)
    cancel first
  await yield_now()
  print("main")
  await second

// expect asyncio: main second
