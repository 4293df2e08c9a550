async fn commit():
  await sleep(2)
  print("committed")

async fn worker():
  await shield(commit())

async fn main():
  t = spawn worker()
  await sleep(1)
  cancel t
  await sleep(2)
  print("done")

// expect js, csharp: (nothing) [unsupported]
// expect others: committed done
