// A generator feeds a group, whose results are read as they come.
async fn numbers():
  for n in range(size): yield n

async fn double(n):
  await sleep(n % 100)
  return 2 * n

async fn main():
  total = 0
  scope as group:
    async for n in numbers(): group.spawn(double(n))
    async for result in group: total += result
  print(total)
