// Work that holds a thread, on the pool and on a worker.
guard = sync_mutex()

fn work():
  with guard:
    block(2)
    print("worked")
  return "result"

async fn main():
  t = spawn_blocking(work)
  await sleep(1)
  print("waiting")
  print(await t)
  block(1)
  print("done")
