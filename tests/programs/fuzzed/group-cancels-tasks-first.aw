// A TaskGroup cancels its tasks before the block that owns them.
async fn member():
  try: await sleep(9)
  finally: print("member")

async fn fail():
  await sleep(1)
  throw "boom"

async fn main():
  try:
    scope:
      spawn member()
      spawn fail()
      try: await sleep(9)
      finally: print("block")
  catch: pass

// expect asyncio: member block
