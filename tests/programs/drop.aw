// A handle dies with its last reference.
async fn worker():
  defer print("ended")
  await sleep(4)

async fn main():
  t = spawn worker()
  copy = t
  await sleep(1)
  drop(t)
  await sleep(1)
  print("one")
  drop(copy)
  await sleep(1)
  print("none")
  await sleep(2)

// expect smol: one ended none
// expect others: one none ended
