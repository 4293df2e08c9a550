// Many tasks wait for one task, and then for one lock.
async fn wait(first, lock):
  await first
  async with lock: await yield_now()

async fn main():
  first = spawn sleep(1)
  lock = mutex()
  tasks = []
  for n in range(size): tasks.append(spawn wait(first, lock))
  for task in tasks: await task
  print("done")
