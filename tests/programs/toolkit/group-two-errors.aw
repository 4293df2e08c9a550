// The block fails, and then its task does while it cleans up. Which error comes out?
async fn member():
  try: await sleep(2)
  finally: throw "task"

async fn main():
  scope:
    spawn member()
    await sleep(1)
    throw "block"

// expect asyncio: (nothing) [error: task]
// expect others: (nothing) [error: block]
