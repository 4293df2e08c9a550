// The owner of a group must run before its members hear of its cancellation.
async fn count():
  for i in range(4):
    print(i)
    await yield_now()

async fn owner():
  spawn count()

async fn main():
  t = spawn owner()
  await yield_now()
  cancel t
  print("asked")

// expect asyncio-taskgroup: asked 0
