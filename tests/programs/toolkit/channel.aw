async fn produce(tx):
  for i in range(3):
    await tx.send(i)
    print("s" + i)

async fn main():
  tx, rx = channel(1)
  producer = spawn produce(tx)
  drop(tx)
  async for item in rx: print("r" + item)
  print(await rx.recv())
  await producer

// expect asyncio, js, tokio-current-thread: s0 r0 s1 r1 s2 r2 none
// expect always: ... r0 ... r1 ... r2 ... none
// expect tokio never: ... s2 ... r0 ...
