// A loop leaves a generator unfinished.
async fn ones():
  defer print("closed")
  while true: yield 1

async fn main():
  async for one in ones(): break
  print("left")
  await sleep(1)

// expect asyncio: left closed
// expect js: closed left
// expect asyncio generator-exit=by-loop: closed left
