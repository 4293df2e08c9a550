// What becomes of the loser of a race?
async fn slow():
  try await sleep(2) catch e -> print("cancelled")
  print("slow")

async fn fast():
  await sleep(1)

async fn main():
  await race(slow(), fast())
  print("won")
  await sleep(2)

// expect js: won slow
// expect trio: cancelled slow won
// expect tokio: won
// expect trio race=go-on: won slow
