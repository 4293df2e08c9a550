fn work():
  block(5)
  print("finished")

async fn main():
  print(await timeout(1, spawn_blocking(work), "late"), now())

// expect asyncio, js, tokio: "late 1.0" finished
// expect trio: finished "none 5.0"
// expect csharp, smol: "late 1.0"
// expect swift: finished "late 5.0"
// expect tokio shutdown-timeout=3: "late 1.0"
// expect tokio shutdown-timeout=4: "late 1.0" finished
