async fn enter(lock):
  async with lock: pass

async fn main():
  lock = mutex()
  async with lock:
    task = detach enter(lock)
    await sleep(1)
    dump()
  await task

// expect: "main is running at line 9" "enter#1 waits at line 2 for a mutex that main has held since line 6"
