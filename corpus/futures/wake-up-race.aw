// A future must store its waker before it looks at the flag. This one looks first.
done = false
stored = none

fn poll(waker):
  if done: return ready("result")
  stored = waker
  return pending

async fn produce():
  await yield_now()
  done = true
  if stored: stored.wake()

async fn main():
  producer = spawn produce()
  print(await future(poll))

// On one thread nothing can come between the look and the store.
// expect asyncio, trio, js, tokio-current-thread: result
// On several, the producer can finish just there, and find no waker to call.
// expect others: result | (nothing) [deadlock]
