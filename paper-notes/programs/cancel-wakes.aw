// Does whoever awaits a cancelled task wait for its clean-up?
async fn work():
  defer print("cleaned")
  await sleep(5)

async fn main():
  t = spawn work()
  await sleep(1)
  cancel t
  try await t catch e -> print("resumed")
  await sleep(1)

// expect smol: resumed cleaned | cleaned resumed
// expect tokio: cleaned resumed
// expect smol cancel-wakes=when-finished: cleaned resumed
