// A join whose operands are calls, not handles, and which end one at a time.
async fn nap(n):
  await sleep(1 + n)
  return n

async fn main():
  naps = []
  for n in range(size): naps.append(nap(n))
  print(len(await join(naps)))
