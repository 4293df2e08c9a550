// A callback that passes on the result of shielded work costs one more turn.
async fn work(): pass
async fn count():
  for turn in range(4):
    print(turn)
    await yield_now()
async fn main():
  t = spawn count()
  await shield(work())
  print("back")
  await t

// expect asyncio: 0 1 2 back 3
// expect asyncio shield=task: 0 1 back 2 3
