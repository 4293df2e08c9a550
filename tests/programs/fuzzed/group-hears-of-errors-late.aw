// A group of callbacks hears of the first error only after the second task has started.
async fn fail(tag):
  print(tag)
  throw tag

async fn main():
  spawn fail("a")
  spawn fail("b")

// expect asyncio-taskgroup: a b [error: a]
