// Once a member has failed, the group takes no more.
async fn fail(): throw "boom"

async fn main():
  spawn fail()
  try:
    await sleep(1)
  catch e:
    print(try spawn fail() catch e -> e)

// expect asyncio-taskgroup: "the task group is shutting down" [error: boom]
