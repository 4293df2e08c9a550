async fn main():
  tx, rx = channel(1)
  await tx.send("first")
  waiter = spawn tx.send("waiter")
  await sleep(1)
  await rx.recv()
  reader = spawn rx.recv()
  await tx.send("newcomer")
  print(await reader, await rx.recv())
  await waiter

// expect asyncio: "newcomer waiter"
// expect smol: "newcomer waiter" | "waiter newcomer"
// expect others: "waiter newcomer"
