// Both operands have ended by the time that the race's owner runs, the second one first.
async fn slower():
  await yield_now()
  return "listed-first"
async fn faster(): return "ended-first"
async fn main():
  print(await race(slower(), faster()))

// expect asyncio: listed-first
// expect asyncio race=go-on: ended-first
