// A task has not started when the entry returns.
async fn child():
  print("ran")

async fn main():
  t = spawn child()

// expect asyncio: ran
// expect asyncio shutdown=prompt: (nothing)
