async fn ticks():
  for n in range(2):
    await yield_now()
    print(n)

async fn main():
  task = spawn ticks()
  timer = after(1, fn(): print("rang"))
  cancel timer
  try: await timer
  catch: print("cleared")

// expect js: 0 cleared 1
// expect asyncio may: cleared
