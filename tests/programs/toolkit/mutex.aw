async fn enter(lock, name):
  async with lock:
    print(name)
    await sleep(1)
    if name == "a": throw "oops"

async fn attempt(lock, name, delay):
  await sleep(delay)
  try await enter(lock, name) catch e -> print(e)

async fn main():
  lock = mutex()
  await join(attempt(lock, "a", 0.1), attempt(lock, "b", 0.2), attempt(lock, "c", 0.3))
  for i in range(2):
    async with lock:
      if i == 0: continue
      break
  async with lock: print("free", now())

// expect asyncio, trio, tokio, smol: a oops b c "free 3.1"
// expect js: a b oops c "free 3.1"
// expect others: a oops b c "free 3.1" | a b oops c "free 3.1"
