// Destruction: what becomes of a task that is unfinished when its time is up?
async fn upload():
  try:
    await sleep(5)
    print("uploaded")
  finally:
    print("closed")

async fn main():
  task = spawn upload()
  await sleep(1)
  print("done")

// Awaited: it runs to its end.
// expect trio, js: done uploaded closed
// Cancelled: it is interrupted, and cleans up.
// expect asyncio, swift: done closed
// Rust cancels it too, but a dropped task runs no finally block (see awareness.aw).
// expect tokio, smol: done
// Terminated: it stops with the process.
// expect csharp: done
