async fn slow():
  defer print("defer")
  await sleep(5)
  yield 1

async fn consume():
  async for item in slow(): print(item)

async fn main():
  print(await timeout(1, consume(), "late"))

// expect js: late 1 defer
// expect csharp: late
// expect others: defer late
