// ContinueWith queues its callback, so it is the second waiter that goes on inside resolve.
async fn wait(p):
  await p
  print("waiter")

async fn main():
  resolve, p = promise()
  p.then(fn(): print("then"))
  waiter = spawn wait(p)
  resolve()
  print("resolved")
  await sleep(1)

// expect csharp-ui: waiter resolved then
