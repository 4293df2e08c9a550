// Python prints the same for a Future's add_done_callback.
async fn main():
  resolve, p = promise()
  on_done(p, fn(ending): print("done", ending.ok))
  cancel p
  for i in range(2):
    print(i)
    await yield_now()

// expect asyncio: 0 "done false" 1
