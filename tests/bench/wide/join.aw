// A join over a long list, then a race over another.
async fn nap(n):
  await sleep(1 + n % 3)
  return n

async fn main():
  for round in range(2):
    tasks = []
    for n in range(size): tasks.append(spawn nap(n))
    if round == 0: print(len(await join(tasks)))
    else: print(await race(tasks) % 3)
