// Does a task go on after an await on the thread where it stopped?
async fn wander():
  before = worker()
  await sleep(1)
  if worker() == before: print("same")
  else: print("moved")

async fn main():
  await spawn wander()

// expect asyncio, trio, js, smol, tokio-current-thread: same
// Any free worker may take it. That is why Tokio's tasks must be `Send`.
// expect tokio, swift: same | moved
// In C# the call starts on the entry's thread, and goes on in the pool.
// expect csharp: moved
