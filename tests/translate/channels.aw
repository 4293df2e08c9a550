// A channel that closes with its last sender, and a lock.
async fn produce(tx, lock, word):
  for i in range(2):
    async with lock:
      await sleep(1)
      await tx.send(word + i)

async fn main():
  tx, rx = channel(1)
  producer = spawn produce(tx, mutex(), "a")
  drop(tx)
  print(await rx.recv())
  async for word in rx: print(word)
  print(await rx.recv())
  tx, rx = channel(2)
  await tx.send(1)
  tx.close()
  print(try await tx.send(2) catch e -> e, await rx.recv())
