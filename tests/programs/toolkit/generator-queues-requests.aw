// A JavaScript generator answers requests in turn, even one that a timeout has given up on.
async fn slow():
  for item in ["a", "b"]:
    await sleep(2)
    yield item

async fn main():
  items = slow()
  print(await timeout(1, items.next(), "late"))
  print(await join(items.next(), items.next(), items.next()))

// expect js: late "[\"b\", none, none]"
