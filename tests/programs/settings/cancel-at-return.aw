// A task cancels itself, and returns before any await could throw.
task = none
async fn work():
  cancel task
  return "result"
async fn main():
  task = spawn work()
  print(try await task catch e -> e)

// expect asyncio: cancelled
// expect asyncio cancel-at-return=result: result
