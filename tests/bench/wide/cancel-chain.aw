// A timeout expires over a chain of tasks, each of which awaits the next.
async fn link(n):
  await yield_now()
  if n == 0: await sleep(2)
  else:
    next = spawn link(n - 1)
    await next

async fn main():
  print(await timeout(1, link(size), "late"))
