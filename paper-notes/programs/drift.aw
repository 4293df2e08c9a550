// Both last timers are due at 4. The older one comes at the end of a longer chain of sleeps.
async fn many():
  for step in range(8):
    await sleep(0.25)
  await sleep(2)
  print("older")

async fn few():
  await sleep(3)
  await sleep(1)
  print("younger")

async fn main():
  await join(many(), few())

// expect asyncio: older younger | younger older
// expect asyncio usually: younger older
