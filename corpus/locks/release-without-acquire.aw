// The acquire is inside the try, so a wait that is cancelled releases a lock that it never got.
gate = mutex()

async fn write(name, stop):
  try:
    await gate.acquire(stop)
    print(name, "enters")
    await sleep(4)
    print(name, "leaves")
  finally:
    gate.release()

async fn report(name, stop):
  try await write(name, stop) catch e -> print(name, e)

async fn main():
  stop = token()
  after(1, fn(): stop.cancel())
  a = spawn report("a", token())
  b = spawn report("b", stop)
  await sleep(2)
  c = spawn report("c", token())
  await join(a, b, c)

// expect csharp: "a enters" "b cancelled" "c enters" "a leaves" "c leaves" "c semaphore full"
// Trio's lock knows its owner, and refuses the wrong release.
// expect trio may: "a enters" "b this task does not hold the mutex" "a leaves" "c enters" "c leaves"
