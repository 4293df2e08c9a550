// Trio's task for finalizers hears of them after the turn's other tasks, and takes all at once.
async fn ones():
  defer print("closed")
  yield 1

async fn greet(): print("task")

async fn main():
  async for one in ones(): break
  spawn greet()
  async for one in ones(): break

// expect trio may: closed closed task | task closed closed
