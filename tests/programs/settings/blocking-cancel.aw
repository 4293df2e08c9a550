// Blocking work cannot be stopped. Does whoever awaits it wait all the same?
fn work():
  block(2)
  print("worked")
async fn main():
  t = spawn_blocking(work)
  await sleep(1)
  cancel t
  try await t catch e -> none
  print("awaited")
  await sleep(2)

// expect asyncio: awaited worked
// expect asyncio cancel-after-wait=ignores cancel-at-return=result: awaited worked
// expect asyncio blocking-cancel=when-finished: worked awaited
