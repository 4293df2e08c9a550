// Trio's nursery is cancelled through its scope, which holds the block too.
async fn main():
  scope as g:
    g.cancel()
    await sleep(1)
    print("block")
  print("after")

// expect trio: after
// expect asyncio, swift, tokio, smol: block after
