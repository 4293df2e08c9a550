async fn value(): return "v"

async fn main():
  c = value()
  print(await c)
  print(try await c catch e -> "spent")

// expect asyncio, trio, tokio, smol: v spent
// expect js, csharp, swift: v v
