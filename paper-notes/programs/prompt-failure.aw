// A child fails while its parent and its sibling are asleep.
async fn failing():
  await sleep(1)
  throw "boom"

async fn sibling():
  await sleep(2)
  print("sibling")

async fn main():
  spawn failing()
  spawn sibling()
  await sleep(3)
  print("main")

// expect trio: (nothing) [error: boom]
