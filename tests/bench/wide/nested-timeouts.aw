// Timeouts inside each other, the outermost of which expires.
async fn level(n):
  await yield_now()
  if n == 0: await sleep(2)
  else: await timeout(10, level(n - 1))

async fn main():
  print(await timeout(1, level(size), "late"))
