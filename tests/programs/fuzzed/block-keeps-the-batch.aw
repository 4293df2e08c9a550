// Time that passes in a `block` does not end a batch: the task still runs before the entry resumes.
async fn greet(): print("task")

async fn main():
  block(1)
  spawn greet()
  await yield_now()

// expect tokio-current-thread: task
