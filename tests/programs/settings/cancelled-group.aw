async fn nap():
  scope: spawn sleep(2)

async fn by_kind():
  try: await nap()
  catch Cancelled: print("bare")
  catch Error: print("error")

async fn by_member():
  try: await nap()
  catch* Cancelled: print("member")

async fn main():
  await timeout(1, by_kind())
  await timeout(1, by_member())

// expect trio: member
// expect asyncio: bare member
