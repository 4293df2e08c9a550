// JavaScript awaits any value, and takes a turn for it.
async fn other():
  await yield_now()
  print("other")

async fn main():
  t = spawn other()
  print(try await 5 catch e -> "refused")
  print(try await join(1, t) catch e -> "refused")

// expect js: other 5 "[1, none]"
// expect asyncio: refused refused
