// `then` only adds a callback to the promise, so cancelling it takes no turn and leaves the promise alone.
async fn main():
  resolve, result = promise()
  after(1, fn(): resolve("resolved"))
  callback = result.then(fn(value): print("called"))
  await yield_now()
  after(0, fn(): print("later"))
  cancel callback
  try: await callback
  catch: print("cancelled")
  print(await result)

// expect asyncio, asyncio-eager: cancelled later resolved
