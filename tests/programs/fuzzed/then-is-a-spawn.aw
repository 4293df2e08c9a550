// Rust's `then` is a spawned task, which begins to wait after the task that made it.
async fn wait(p):
  p.then(fn(): print("then"))
  await p
  print("waiter")

async fn main():
  resolve, p = promise()
  after(1, resolve)
  await spawn wait(p)
  await sleep(1)

// expect smol: waiter then
// expect asyncio: then waiter
