// An await in the middle of an update lets another task in, even on one thread.
balance = 0

async fn deposit():
  seen = balance
  await sleep(1)
  balance = seen + 10

async fn deposit_safely(lock):
  async with lock: await deposit()

async fn main():
  await join(deposit(), deposit())
  print(balance)
  balance = 0
  lock = mutex()
  await join(deposit_safely(lock), deposit_safely(lock))
  print(balance)

// A task that waits for this kind of lock is suspended, and its worker stays free.
// expect: 10 20
