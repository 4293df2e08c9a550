// A generator is a stream that works only when it is asked for an item.
async fn pages():
  defer print("connection closed")
  for number in range(1, 100):
    print("fetch " + number)
    await sleep(1)
    yield number

async fn main():
  async for page in pages():
    if page == 2: break
  print("enough")
  await sleep(1)

// Page 3 is never fetched. Python cleans up an abandoned generator later, in a task of its own.
// expect asyncio, trio: "fetch 1" "fetch 2" enough "connection closed"
// expect others: "fetch 1" "fetch 2" "connection closed" enough
