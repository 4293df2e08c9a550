// How many sends that need not wait can a task make before another task runs?
count = 0

async fn watch():
  print(count)

async fn main():
  tx, rx = channel(1000)
  watcher = spawn watch()
  for i in range(200):
    await tx.send(i)
    count += 1
  await watcher

// expect tokio-current-thread: 128
// expect tokio-current-thread budget=0: 200
