count = 0

async fn add(lock):
  await yield_now()
  with lock: count += 1

async fn main():
  lock = sync_mutex()
  a = spawn add(lock); b = spawn add(lock)
  await a; await b
  print(count)
  with lock:
    with lock: print("never")

// expect: 2 [deadlock]
