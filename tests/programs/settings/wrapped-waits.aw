// asyncio.gather starts its tasks at the call, while a coroutine such as sleep waits to be awaited.
async fn say(word): print(word)

async fn main():
  both = join(say("a"), say("b"))
  nap = sleep(2)
  await sleep(1)
  print("main")
  await both
  await nap
  print(now())

// expect asyncio: a b main 3.0
// expect asyncio wrapped-waits=all: main a b 3.0
// expect js: a b main 2.0
