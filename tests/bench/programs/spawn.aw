// Spawns and awaits 2,000,000 tasks, 5,000 at a time.
async fn work(n):
  return n + 1

async fn main():
  total = 0
  for batch in range(400):
    tasks = []
    for n in range(5000):
      tasks.append(spawn work(n))
    for task in tasks:
      total += await task
  print(total)
