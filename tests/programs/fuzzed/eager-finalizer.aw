// With eager tasks, the one that closes an abandoned generator starts a turn sooner.
async fn numbers():
  defer print("closed")
  yield 1

async fn main():
  async for n in numbers(): break
  await yield_now()
  print("main")

// expect asyncio: main closed
// expect asyncio-eager: closed main
