count = 0

async fn watch(): print(count)

async fn main():
  tx, rx = channel(1000)
  watcher = spawn watch()
  for i in range(200):
    await tx.send(i)
    count += 1
  await watcher

// expect asyncio: 200
// expect trio: 0 | 1
// expect tokio-current-thread: 128
// expect tokio-current-thread budget=0: 200
