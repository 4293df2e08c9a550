// Several producers share one channel, which closes when its last sender goes.
async fn sensor(name, period, tx):
  for reading in [1, 2]:
    await sleep(period)
    await tx.send(name + reading)

async fn main():
  tx, rx = channel(4)
  a = spawn sensor("a", 2, tx)
  b = spawn sensor("b", 3, tx)
  drop(tx)
  async for reading in rx: print(reading)
  print("closed")

// expect: a1 b1 a2 b2 closed
