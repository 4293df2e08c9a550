async fn work(seconds):
  await sleep(seconds)
  print("worked")
  return seconds

async fn main():
  stop = token()
  after(2, fn(): stop.cancel())
  print(await until(stop, work(1)))
  try: await until(stop, work(3))
  catch Cancelled: print("gave up")
  await sleep(5)

// expect: worked 1 "gave up" worked
