// Two timers have one deadline, but were set at different times with different delays.
async fn long():
  await sleep(2)
  print("long")
async fn main():
  t = spawn long()
  await sleep(1)
  await sleep(1)
  print("short")
  await t

// expect asyncio: long short
// expect asyncio equal-deadlines=same-delay: long short | short long
