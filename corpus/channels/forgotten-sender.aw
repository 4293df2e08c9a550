// The receiver's own function still has a sender, so the channel never closes.
async fn produce(tx):
  await tx.send("only")

async fn main():
  tx, rx = channel(1)
  producer = spawn produce(tx)
  async for item in rx: print(item)
  print("closed")

// The cure is `drop(tx)` before the loop.
// expect: only [deadlock]
