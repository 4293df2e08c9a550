async fn fail():
  await sleep(1)
  throw "boom"

async fn slow():
  await sleep(2)
  print("slow")

async fn main():
  print(try await join(slow(), fail()) catch e -> e)
  await sleep(2)

// expect asyncio, js: boom slow
// expect csharp: slow boom
// expect others: boom
