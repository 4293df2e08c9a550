// The order in which a list drops its handles has nothing to do with generators.
async fn work(name):
  defer print(name)
  await sleep(9)
async fn main():
  tasks = [spawn work("a"), spawn work("b")]
  await sleep(1)
  drop(tasks)
  await sleep(1)

// expect smol: a b
// expect smol generator-exit=later: a b
// expect smol list-drop=last: b a
