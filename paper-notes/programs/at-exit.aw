// A task is asleep when the entry returns.
async fn work():
  defer print("cleaned")
  await sleep(3)
  print("finished")

async fn main():
  detach work()
  await sleep(1)

// expect asyncio: cleaned
// expect js: finished cleaned
// expect csharp: (nothing)
// expect swift: (nothing)
// expect tokio: cleaned
// expect smol: (nothing)
// expect smol at-exit=per-destruction: cleaned
