// Reference strength: does a task live on when nobody keeps its handle?
async fn alarm():
  await sleep(1)
  print("ring")

async fn main():
  spawn alarm()
  await sleep(2)
  print("done")

// Weak: the task goes with its handle.
// expect smol: done
// expect tokio reference-strength=weak: done
// Strong: the runtime holds it. asyncio's hold is weak too, but the timer keeps this task alive.
// expect others: ring done
