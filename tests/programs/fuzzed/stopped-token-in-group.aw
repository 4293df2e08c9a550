// `catch Error` passes over what a token throws, in a group as well as alone.
stop = token()

async fn check():
  stop.check()

async fn main():
  stop.cancel()
  try:
    scope as group:
      group.spawn(check())
      await sleep(2)
  catch Error as e: print("an error")
  catch e: print(e.kind)

// expect asyncio, trio: Cancelled
