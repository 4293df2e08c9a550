// Groups nested inside each other, with a wait at every level.
async fn level(n):
  await yield_now()
  if n == 0: return 0
  scope as group:
    group.spawn(level(n - 1))
    return 1 + await group.next()

async fn main():
  print(await level(size))
