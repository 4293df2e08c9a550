// The item woke the first getter, which is cancelled before it runs and passes its turn on.
async fn take(q, name): print(name, await q.get())

async fn main():
  q = queue()
  a = spawn take(q, "a")
  await sleep(1)
  b = spawn take(q, "b")
  await sleep(1)
  q.put_nowait(1)
  cancel a
  await b
  print(await timeout(1, q.get(), "nothing"))
  q.put_nowait(2)
  print(await q.get())

// expect asyncio, tokio-current-thread: "b 1" nothing 2
