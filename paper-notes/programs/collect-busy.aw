// As collect-quiet.aw, but the entry allocates enough to set off the garbage collector.
async fn lost():
  defer print("ended")
  await never()

async fn main():
  spawn lost()
  await sleep(1)
  kept = []
  for i in range(20000): kept.append([i])
  print("main")

// expect asyncio: main ended | ended main
// expect asyncio reference-strength=strong: main ended
