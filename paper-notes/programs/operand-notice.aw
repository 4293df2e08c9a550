// A second task counts the turns that a join takes to hear of its operands.
async fn count():
  for turn in range(4):
    print(turn)
    await yield_now()

async fn quick():
  await yield_now()

async fn main():
  t = spawn count()
  await join(quick(), quick())
  print("joined")
  await t

// expect asyncio: 0 1 2 3 joined
// expect js: 0 1 2 3 joined
// expect asyncio operand-notice=direct: 0 1 2 joined 3
