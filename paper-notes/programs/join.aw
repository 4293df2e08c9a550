// One operand of a join fails while the other sleeps.
async fn slow():
  try await sleep(2) catch e -> print("cancelled")
  print("slow")

async fn failing():
  await sleep(1)
  throw "boom"

async fn main():
  try await join(slow(), failing()) catch e -> print("caught")
  await sleep(2)

// expect asyncio: caught slow
// expect csharp: slow caught
// expect trio: cancelled slow caught
// expect tokio: caught
// expect csharp join=rethrow: caught slow
