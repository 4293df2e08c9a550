// 1,000 tasks yield 10,000 times each.
async fn spin():
  for turn in range(10000):
    await yield_now()
  return 1

async fn main():
  tasks = []
  for n in range(1000):
    tasks.append(spawn spin())
  total = 0
  for task in tasks:
    total += await task
  print(total)
