// A spawned task needs a thread. Is there another one?
async fn greet():
  print("task")

async fn main():
  task = spawn greet()
  print("main")
  await task

// On one thread, the task has to wait until main awaits.
// expect tokio-current-thread: main task
// With workers, it may start at any moment after the spawn.
// expect tokio: main task | task main
