// 10,000,000 awaited calls.
async fn next(n):
  return n + 1

async fn main():
  total = 0
  for n in range(10000000):
    total = await next(total)
  print(total)
