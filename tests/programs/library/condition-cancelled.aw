// A cancelled wait takes the lock back before it throws. A dropped one cannot, and releases nothing.
async fn waiter(c):
  async with c:
    try: await c.wait()
    finally: print("has the lock")

async fn main():
  c = condition()
  t = spawn waiter(c)
  await sleep(1)
  async with c:
    cancel t
    await sleep(1)
    print("releasing")
  await sleep(1)
  async with c: print("free")

// expect asyncio, trio, swift: releasing "has the lock" free
// expect tokio, smol: releasing free
