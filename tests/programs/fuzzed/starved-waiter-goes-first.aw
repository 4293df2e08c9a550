// A waiter that was overtaken queues again at the back, and yet is the next to get the lock.
lock = mutex()

async fn wait_for_lock(name):
  async with lock: print(name)

async fn hog():
  for turn in range(2):
    async with lock: await sleep(2)

async fn main():
  hogging = spawn hog()
  await sleep(1)
  first = spawn wait_for_lock("overtaken")
  second = spawn wait_for_lock("patient")
  await join(hogging, first, second)

// expect smol: overtaken patient
