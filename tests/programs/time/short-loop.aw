// No computer is slow enough for a few turns to outlast a second, or to move the clock.
done = false
async fn finish():
  await sleep(1); done = true
async fn main():
  t = spawn finish()
  for i in range(100): await yield_now()
  print(done, now())
  await t

// expect: "false 0.0"
