async fn produce(tx):
  await tx.send("a"); print("sent", now())
  await tx.send("b")

async fn main():
  tx, rx = channel(0)
  producer = spawn produce(tx)
  drop(tx)
  await sleep(1)
  first = await rx.recv()
  await sleep(1)
  print(first, await rx.recv(), await rx.recv())
  await producer

// expect swift: "sent 0.0" "a b none"
// expect others: "sent 1.0" "a b none"
