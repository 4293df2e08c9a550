async fn work(fails):
  await sleep(1)
  if fails: throw "boom"
  return 1

async fn main():
  good = spawn work(false)
  on_done(good, fn(ending): print("value", ending.value))
  await good
  print("awaited")
  on_done(good, fn(ending): print("again"))
  print("registered")
  on_done(work(true), fn(ending): print(ending.error))
  await sleep(2)
  stopped = spawn work(false)
  on_done(stopped, fn(ending): print(ending.error.kind))
  cancel stopped
  await sleep(2)

// expect asyncio: "value 1" awaited registered again boom Cancelled
// expect tokio, swift ends with: boom Cancelled
