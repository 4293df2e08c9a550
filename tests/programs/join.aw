async fn value(v, delay):
  await sleep(delay)
  return v

async fn main():
  print(await join(value(1, 2), value(2, 1)))
  a, b = await join([value(3, 1), value(4, 2)])
  print(a + b)

// expect: "[1, 2]" 7
