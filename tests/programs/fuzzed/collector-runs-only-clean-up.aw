// Python's collector runs inside the task that allocates. What it collects catches nothing, and
// stops at its next await.
async fn stuck():
  defer print("defer")
  try:
    await never()
  catch e:
    print("caught")
  finally:
    print("finally")
    await sleep(1)

async fn main():
  spawn stuck()
  await sleep(1)
  print("A")
  kept = []
  for n in range(20000): kept.append([n])
  print("B")

// expect asyncio may: A finally B
// expect asyncio never: ... caught ... B ...
