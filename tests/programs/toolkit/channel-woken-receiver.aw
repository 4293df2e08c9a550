// A receiver has been woken for the only value, and a newcomer asks before it has run.
tx, rx = channel(1)

async fn take(tag):
  print(tag, await timeout(2, rx.recv()))

async fn main():
  first = spawn take("woken")
  await sleep(1)
  await tx.send("value")
  await take("newcomer")
  await first

// expect tokio, tokio-current-thread: "woken value" "newcomer none"
// expect asyncio: "newcomer value" "woken none"
