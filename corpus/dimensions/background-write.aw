// A function starts a slow write in the background, and returns without waiting for it.
async fn slow_write():
  print("A")
  await sleep(2)
  print("B")

async fn leave_behind():
  task = spawn slow_write()

async fn main():
  await leave_behind()
  await sleep(1)
  print("C")

// Seven runtimes give four answers. The write is still asleep when main ends, and is lost:
// expect asyncio, csharp, tokio: A C
// It is cancelled as leave_behind ends, but starts all the same:
// expect swift: A C
// leave_behind waits for it:
// expect trio: A B C
// The runtime waits for it after main:
// expect js: A C B
// The dropped handle cancels it, usually before another thread has started it:
// expect smol usually: C
// expect smol: C | A C
