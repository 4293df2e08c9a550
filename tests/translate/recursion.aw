// Async functions that call, spawn and pass themselves.
async fn leaves(depth):
  if depth == 0: return 1
  left = spawn leaves(depth - 1)
  return await leaves(depth - 1) + await left

async fn ping(n):
  if n == 0: throw "out"
  await pong(n)

async fn pong(n):
  await timeout(5, ping(n - 1))

async fn again(n):
  if n > 0: await (async fn(): await again(n - 1))()
  print(n)

async fn tidy(n):
  try:
    if n > 0: return n
    throw "none left"
  finally:
    print("tidied")

async fn main():
  print(await leaves(3))
  print(try await ping(2) catch e -> e)
  await again(1)
  print(await tidy(1), (try await tidy(0) catch e -> e))
