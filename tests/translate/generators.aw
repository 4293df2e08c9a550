// A generator that runs to its end, and one that a loop leaves.
async fn count(limit):
  try:
    for i in range(limit):
      await sleep(1)
      yield i
  finally:
    print("closed")

async fn main():
  stream = count(2)
  print(await stream.next(), await stream.next(), await stream.next())
  async for n in count(5):
    if n == 1: break
  print("left")
  await sleep(1)
