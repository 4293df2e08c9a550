// So does a function's scope. A task may see another end by cancellation before it hears itself.
async fn sleeper(): await sleep(3)

async fn watcher(task):
  try await task catch e -> none
  print(is_cancelled())

async fn main():
  task = spawn sleeper()
  spawn watcher(task)
  await sleep(1)

// expect swift: true | false
