// Trio fails a wait for a lock whose owner ends, and any later one.
lock = mutex()

async fn hold():
  await lock.acquire()
  await sleep(2)

async fn take(name, delay):
  await sleep(delay)
  try:
    async with lock: print("taken")
  catch e: print(name, e)

async fn main():
  await join(hold(), take("early:", 1), take("late:", 3))

// expect trio: "early: the owner of the mutex ended without releasing it" "late: the owner of the mutex ended without releasing it"
// expect asyncio: [deadlock]
