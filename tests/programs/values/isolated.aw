// Between its awaits an isolated function has its actor to itself, in a catch too.
count = 0

async fn fail(): throw "boom"

async fn add(isolated owner, isolated):
  count += isolated
  try: await fail()
  catch: count += isolated
  await yield_now()
  count += isolated

async fn main():
  owner = actor()
  a = spawn add(owner, 1); b = spawn add(owner, 10)
  await a; await b
  print(count)

// expect swift, tokio, asyncio: 33
