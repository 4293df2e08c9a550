// Python prints the same for gather with return_exceptions=True.
async fn count():
  for i in range(9):
    print(i)
    await yield_now()

async fn fail():
  await yield_now()
  throw "boom"

async fn main():
  counter = spawn count()
  failing = spawn fail()
  endings = await wait_all([failing])
  print(endings[0].error)
  await wait_all(failing, failing)
  print("again")
  await counter

// expect asyncio: 0 1 2 3 boom again 4 5 6 7 8
