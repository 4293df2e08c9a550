// 4 producers send 2,500,000 values each through a channel with room for 128.
async fn produce(tx):
  for n in range(2500000):
    await tx.send(n)

async fn main():
  tx, rx = channel(128)
  for producer in range(4):
    detach produce(tx)
  drop(tx)
  total = 0
  async for n in rx:
    total += n
  print(total)
