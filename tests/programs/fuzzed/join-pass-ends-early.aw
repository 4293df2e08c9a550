// Tokio's join! starts its second pass at b, so it is past b when a releases the lock.
lock = mutex()

async fn a():
  async with lock: await sleep(1)
  await yield_now()
  print("a")

async fn b():
  async with lock: print("b")

async fn c(): await sleep(2)

async fn main():
  await join(a(), b(), c())

// expect tokio: a b | b a
// expect smol: b a
