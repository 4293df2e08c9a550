// Work is not forgotten when a timer is set.
async fn one(): return 1
async fn many():
  for i in range(20000):
    await yield_now()
    await timeout(5, one())
  return "finished"
async fn main(): print(await timeout(0.01, many(), "late"))

// expect asyncio usually: late
