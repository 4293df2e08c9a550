// An eager task starts inside the call of shield(), before wait_for sets its timer.
async fn inner():
  await timeout(1, never())
  print("inner")

async fn main():
  await timeout(1, shield(inner()))
  print("outer")
  await sleep(1)

// expect asyncio-eager: inner outer
