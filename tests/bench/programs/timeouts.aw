// 300,000 timeouts in a row, none of which expires.
async fn work():
  await yield_now()
  return 1

async fn main():
  total = 0
  for n in range(300000):
    total += await timeout(10, work())
  print(total)
