// An eager task starts inside the timer's callback, and so before the task that a timeout wakes.
async fn wait():
  await timeout(1, sleep(2))
  print("timed out")

async fn main():
  task = spawn wait()
  after(1, async fn(): print("called"))
  await sleep(2)

// expect asyncio-eager usually: called "timed out"
