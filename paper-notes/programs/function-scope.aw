// The spawning function is awaited in place, so it runs inside the entry's task.
async fn child():
  try await sleep(2) catch e -> print("cancelled")
  print("child")

async fn helper():
  spawn child()

async fn main():
  await helper()
  await sleep(1)
  print("main")

// expect trio: child main
// expect swift: cancelled child main
