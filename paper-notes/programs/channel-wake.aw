// Room is made for a waiting sender. Can a newcomer take it?
async fn send(tx, word):
  await tx.send(word)

async fn drain(rx):
  print(await rx.recv())
  print(await rx.recv())

async fn main():
  tx, rx = channel(1)
  await tx.send("first")
  waiter = spawn send(tx, "waiter")
  await sleep(1)
  await rx.recv()
  reader = spawn drain(rx)
  await tx.send("newcomer")
  await reader
  await waiter

// expect asyncio: newcomer waiter
// expect trio: waiter newcomer
// expect asyncio channel-wake=hand-over: waiter newcomer
