// A release past a semaphore's bound.
async fn main():
  gate = semaphore(1, 1)
  await gate.acquire()
  gate.release()
  print(try gate.release() catch e -> e)
