// A chain of 100,000 tasks, each of which awaits the next. The yield keeps an eager peer's stack short.
async fn link(n):
  await yield_now()
  if n == 0:
    return 0
  next = spawn link(n - 1)
  return 1 + await next

async fn main():
  print(await link(100000))
