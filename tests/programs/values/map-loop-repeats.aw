// Adding and removing a key comes back to the same state, so the search ends.
async fn main():
  m = {"kept": 1}
  while true:
    m["x"] = 1
    await yield_now()
    m.pop("x")

// expect asyncio endless
