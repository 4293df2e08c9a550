// A semaphore, and a mutex that is taken and released by hand.
async fn visit(gate, name, seconds):
  async with gate:
    print(name, "enters")
    await sleep(seconds)

async fn main():
  gate = semaphore(2)
  await join(visit(gate, "a", 1), visit(gate, "a", 2), visit(gate, "a", 2))
  gate.release()
  for i in range(3): await gate.acquire()
  print(await timeout(1, gate.acquire(), "no permit"))
  lock = mutex()
  await lock.acquire()
  lock.release()
  async with lock: print("locked")
