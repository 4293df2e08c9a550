// Work delays the sleep that follows it.
async fn job():
  for i in range(1500): await yield_now()
  await sleep(0.09)
  return "finished"
async fn main(): print(await timeout(0.1, job(), "late"))

// expect asyncio: finished | late
// expect asyncio usually: finished
