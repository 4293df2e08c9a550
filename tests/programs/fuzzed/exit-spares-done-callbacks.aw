// A done callback is no task, so asyncio's exit does not cancel it.
async fn late(p):
  await yield_now()
  p.then(fn(): print("called"))

async fn main():
  resolve, p = promise()
  resolve()
  task = spawn late(p)
  on_done(promise()[1], fn(ending): print("never"))
  await yield_now()

// expect asyncio: called
