// The operand of an expired timeout would return a value if it were cancelled.
async fn work():
  try await sleep(2) catch e -> print("cancelled")
  print("returns")
  return "value"

async fn main():
  print(await timeout(1, work(), "expired"))
  await sleep(2)

// expect asyncio: cancelled returns value
// expect js: expired returns
// expect swift: cancelled returns expired
// expect tokio: expired
// expect asyncio timeout=discard-result: cancelled returns expired
