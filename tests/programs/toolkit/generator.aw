async fn count(n):
  for i in range(n):
    await sleep(1)
    yield i
  yield none
  return "ignored"

async fn doubled(source):
  async for item in source:
    if item != none: yield 2 * item

async fn failing():
  yield 1
  throw "oops"

async fn main():
  async for item in count(1): print(item)
  async for item in doubled(count(3)): print(item)
  stream = failing()
  print(await stream.next())
  print(try await stream.next() catch e -> e)
  print(await stream.next())

// expect: 0 none 0 2 4 1 oops none
