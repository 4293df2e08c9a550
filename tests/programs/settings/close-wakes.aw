// In Swift 6.0, finish() resumes only the first of an AsyncStream's waiting readers.
async fn read(rx, name, delay):
  await sleep(delay)
  print(name, await rx.recv())

async fn main():
  tx, rx = channel(1)
  a = spawn read(rx, "a", 1)
  b = spawn read(rx, "b", 2)
  await sleep(3)
  tx.close()
  await a; await b

// expect swift: "a none" [deadlock]
// expect asyncio: "a none" "b none"
