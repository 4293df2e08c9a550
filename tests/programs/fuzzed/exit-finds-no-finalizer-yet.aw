// The task that closes an abandoned generator does not exist yet when the exit cancels the others.
async fn numbers():
  defer print("closed")
  yield 1

async fn take_one():
  defer print("cancelled")
  async for n in numbers(): break
  await sleep(1)

async fn main():
  spawn take_one()

// expect asyncio: cancelled closed
