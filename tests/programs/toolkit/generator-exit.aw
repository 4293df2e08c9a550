async fn endless():
  defer print("defer")
  try:
    while true: yield 1
  finally:
    print("finally")

async fn main():
  async for item in endless(): break
  print("left")
  await sleep(1)

// expect asyncio, trio: left finally defer
// expect tokio, smol: defer left
// expect others: finally defer left
