// A timeout ends a loop that only yields. Swift's yield does not notice a cancellation.
async fn spin():
  while true: await yield_now()
async fn main():
  print(await timeout(60, spin(), "late"))

// expect asyncio, trio, csharp, tokio, smol: late
// expect asyncio, trio, csharp, tokio, smol usually: late
// expect js, swift endless
