// The two accounts should always add up to 100. A timeout strikes between the two halves.
savings = 100
current = 0

async fn transfer(amount):
  async with lock:
    savings -= amount
    try:
      await sleep(2)
    catch e:
      savings += amount
      throw e
    current += amount

lock = mutex()

async fn main():
  await timeout(1, transfer(30))
  async with lock: print(savings + current)

// An aware task gets an error, and puts the money back.
// expect asyncio, trio, swift: 100
// Without cancellation the transfer goes on, and the lock makes main wait for it.
// expect js, csharp: 100
// An unaware task is dropped at its await. The lock is released, but no `catch` runs.
// expect tokio, smol: 70
