// 500,000 numbers go through a channel with room for 16.
async fn produce(tx):
  for n in range(500000):
    await tx.send(n)
  tx.close()

async fn main():
  tx, rx = channel(16)
  producer = spawn produce(tx)
  total = 0
  async for n in rx:
    total += n
  await producer
  print(total)
