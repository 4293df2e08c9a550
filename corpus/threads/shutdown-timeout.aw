// Nothing can cancel a thread. Does the program wait for one at its end?
fn back_up():
  block(4)
  print("backed up")

async fn main():
  spawn_blocking(back_up)
  await sleep(1)
  print("main ends")

// expect asyncio, trio, js, tokio: "main ends" "backed up"
// expect csharp, swift, smol: "main ends"
// Tokio's shutdown_timeout puts a limit on the wait.
// expect tokio shutdown-timeout=2: "main ends"
