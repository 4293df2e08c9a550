// Grows a tree of 111,111 tasks, ten to a group, cancels its root and counts the clean-ups.
size = 111111
started = 0
ended = 0
grown = event()
cleared = event()

fn leave():
  ended += 1
  if ended == size: cleared.set()

async fn branch(depth):
  defer leave()
  started += 1
  if started == size: grown.set()
  if depth == 0: await never()
  scope:
    for n in range(10):
      spawn branch(depth - 1)
    await never()

async fn main():
  root = spawn branch(5)
  await grown.wait()
  cancel root
  await cleared.wait()
  print(ended)
