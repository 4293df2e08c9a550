// A call stays lazy under the eager task factory, but a spawn does not.
async fn say(word):
  print(word)

async fn main():
  later = say("call")
  t = spawn say("spawn")
  print("main")
  await later
  await t

// expect asyncio-eager: spawn main call
// expect asyncio: main call spawn
// expect asyncio-eager spawn-start=queued: main call spawn
