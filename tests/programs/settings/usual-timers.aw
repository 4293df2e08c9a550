// Two timers that were set at different times are due together.
async fn early():
  await sleep(2)
  await yield_now()
  print("early")
async fn main():
  t = spawn early()
  await sleep(1)
  await sleep(1)
  print("late")
  await t

// expect asyncio usually: late early
// expect asyncio usual-timers=by-origin usually: early late
