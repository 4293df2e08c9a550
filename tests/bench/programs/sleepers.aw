// 1,000,000 tasks are asleep at once.
async fn nap():
  await sleep(0.001)
  return 1

async fn main():
  tasks = []
  for n in range(1000000):
    tasks.append(spawn nap())
  total = 0
  for task in tasks:
    total += await task
  print(total)
