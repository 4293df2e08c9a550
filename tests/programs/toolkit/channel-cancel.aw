// A receiver is cancelled just as a value arrives. The value goes to it or to the other: never nowhere.
got = []

async fn take(rx):
  got.append(await rx.recv())

async fn main():
  tx, rx = channel(1)
  first = spawn take(rx)
  await sleep(1)
  second = spawn take(rx)
  await sleep(1)
  await tx.send("v")
  cancel first
  await sleep(1)
  print(got)
  tx.close()
  await second

// expect js, csharp: (nothing) [unsupported]
// expect others: "[\"v\"]"
// expect asyncio channel-wake=hand-over: "[\"v\"]"
