// Trio has no callbacks, so a `then` is a task, whose wait is a checkpoint even once it is over.
async fn other(): print("other")

async fn main():
  resolve, result = promise()
  result.then(fn(value): print("then"))
  spawn other()
  resolve("v")

// expect trio: other then
