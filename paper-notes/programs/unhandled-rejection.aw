// A task fails a second before it is awaited.
async fn failing():
  await sleep(1)
  throw "boom"

async fn main():
  t = spawn failing()
  await sleep(2)
  try await t catch e -> print("caught")

// expect js: caught
// expect node: (nothing) [error: boom]
