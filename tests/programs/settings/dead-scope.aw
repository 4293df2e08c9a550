// A scope block that never runs does not change whom the exit cancels.
async fn child():
  try: await sleep(9)
  finally: print("child")
async fn parent():
  spawn child()
  try: await sleep(9)
  finally: print("parent")
async fn main():
  detach parent()
  await sleep(1)
async fn never_called():
  scope: pass

// expect asyncio extent=dynamic: parent child
