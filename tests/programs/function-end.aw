// A function's defers run before its scope deals with its tasks.
async fn child():
  defer print("child")
  await sleep(2)

async fn parent():
  defer print("defer")
  t = spawn child()
  await sleep(1)

async fn main():
  await parent()
  await sleep(0.5)
  print("main")
  await sleep(2)

// expect trio, swift, smol: defer child main
// expect others: defer main child
