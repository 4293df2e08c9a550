// Node's clock may tick between the two sleeps, and then b is due a millisecond after a.
async fn wait(name):
  await sleep(2)
  print(name)
  await sleep(0)
  print(name + " again")

async fn main():
  await join(wait("a"), wait("b"))

// expect js: a b "a again" "b again" | a "a again" b "b again"
