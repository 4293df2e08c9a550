// An error in the entry is as unhandled as any other, so the sleeping task never wakes.
async fn late():
  await sleep(2)
  print("late")

async fn main():
  detach late()
  throw "boom"

// expect node: (nothing) [error: boom]
// expect js: late [error: boom]
