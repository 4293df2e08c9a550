// In Trio's first turn, the task that runs finalizers is ready already.
async fn ones():
  defer print("closed")
  yield 1

async fn greet(): print("task")

async fn main():
  async for one in ones(): break
  spawn greet()

// expect trio: task closed | closed task
