async fn fail():
  await sleep(1)
  throw "oops"

async fn main():
  try:
    scope as g:
      g.spawn(fail())
      await sleep(2)
      print("body")
  catch e: print(e)
  await sleep(1)
  print(now())

// expect asyncio, trio, asyncio-taskgroup: oops 2.0
// expect node: body 3.0
// expect others: body 3.0
