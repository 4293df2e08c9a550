// A thread that spins does not make a few turns on another thread last a millisecond.
async fn spin():
  while true: await sleep(0)
async fn work():
  for i in range(100): await yield_now()
  return "done"
async fn main():
  t = spawn spin()
  print(await timeout(0.001, work(), "late"))

// expect smol usually: done
