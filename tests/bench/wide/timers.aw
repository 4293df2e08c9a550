// Every timer has its own deadline, and half of them time out.
async fn nap(n):
  return await timeout(size / 2 + 0.5, sleep(n * 7919 % size), 1)

async fn main():
  tasks = []
  for n in range(size): tasks.append(spawn nap(n))
  late = 0
  for task in tasks:
    if await task == 1: late += 1
  print(late)
