// Deadlines keep their order however far off they are.
async fn wake(seconds):
  await sleep(seconds); print(seconds)
async fn main():
  await join(wake(2e10), wake(10000000001), wake(1e10), wake(4611686019), wake(4611686018))
  await sleep(0.5); print(now())
  await join(wake(2e300), wake(1e300))

// expect: 4611686018 4611686019 10000000000.0 10000000001 20000000000.0 20000000000.5 1e+300 2e+300
