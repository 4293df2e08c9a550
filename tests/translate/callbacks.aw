// Callbacks, promises, futures and the clock.
async fn job():
  await sleep(1)
  return "job"

async fn pause(seconds):
  deadline = now() + seconds
  fn poll(waker):
    if now() >= deadline: return ready("rested")
    after(deadline - now(), fn(): waker.wake())
    return pending
  return await future(poll)

async fn main():
  resolve, promised = promise()
  resolve([detach job()]); resolve("too late")
  handle = (await promised)[0]
  print(int(now()), await handle, int(now()))
  print(await pause(1), await after(1, async fn(): await job()))
  resolve, promised = promise()
  doubled = promised.then(fn(n): n * 2)
  after(1, fn(): resolve(21))
  print(await doubled, worker() == worker())
  timer = after(1, fn(): print("too late"))
  cancel timer
  print(try await timer catch e -> e)
