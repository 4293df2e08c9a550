// The first waiting sender is cancelled just as it is woken. The room must go to the second.
async fn main():
  tx, rx = channel(1)
  await tx.send(0)
  first = spawn tx.send(1)
  await sleep(1)
  second = spawn tx.send(2)
  await sleep(1)
  drop(tx)
  await rx.recv()
  cancel first
  async for item in rx: print(item)
  await second

// expect js, csharp: (nothing) [unsupported]
// expect asyncio, tokio-current-thread: 2
// expect trio, swift: 1 2
// expect tokio, smol: 2 | 1 2
