// A task of a group fails, and nobody asks for its result.
async fn failing():
  await sleep(1)
  throw "boom"

async fn main():
  scope:
    spawn failing()
    await sleep(2)
    print("block")

// expect asyncio: (nothing) [error: boom]
// expect asyncio group-failure=keep: block
