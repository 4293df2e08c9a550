// An owner that only ever throws at its sleeps still tells its task; and one that opens a group
// when it is already cancelled does not wait for that group.
done = false
own = none

async fn member():
  try: await sleep(100)
  finally: done = true

async fn spin():
  spawn member()
  for turn in range(3):
    if not done: try await sleep(1) catch e -> none
  block(1)
  print(done)

async fn open_late():
  defer print("dropped")
  await sleep(1)
  cancel own
  scope:
    spawn never()
    await never()

async fn main():
  spinning = spawn spin()
  await sleep(0.5)
  cancel spinning
  await sleep(2)
  own = spawn open_late()
  try await own catch e -> none

// expect swift direction=top-down: true dropped
// expect asyncio awareness=unaware: dropped
