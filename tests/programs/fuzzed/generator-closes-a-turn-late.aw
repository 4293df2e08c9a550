// A JavaScript generator awaits the value that it is to return before it cleans up.
async fn numbers():
  defer print("closed")
  yield 1

async fn take_one():
  async for n in numbers(): break

async fn leave_behind():
  taking = take_one()

async fn main():
  await timeout(3, leave_behind())
  print("main")

// expect js: main closed
