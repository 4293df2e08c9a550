// Awareness: can a task react to being cancelled?
async fn download():
  defer print("released")
  try:
    await sleep(5)
  catch e:
    print("noticed")

async fn main():
  task = spawn download()
  await sleep(1)
  cancel task
  await sleep(1)
  print("done")

// Aware: the cancellation is thrown at the await, and can be caught.
// expect asyncio, trio, swift: noticed released done
// Unaware: the task is dropped where it stands. Only its defers run.
// expect tokio, smol: released done
// These two have no built-in way to cancel a task.
// expect js, csharp: (nothing) [unsupported]
