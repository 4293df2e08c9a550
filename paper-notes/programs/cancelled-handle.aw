// A task awaits a cancelled sibling, and does not catch what that throws.
async fn sleeper():
  await sleep(5)

async fn follower(t):
  await t

async fn main():
  t = spawn sleeper()
  spawn follower(t)
  await sleep(1)
  cancel t
  await sleep(1)
  print("main")

// expect trio: (nothing) [error: cancelled]
// expect trio cancelled-handle=cancellation: main
