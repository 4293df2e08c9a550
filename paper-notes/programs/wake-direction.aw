// A task and the child that it awaits are cancelled.
async fn leaf():
  defer print("leaf")
  await sleep(5)

async fn top():
  defer print("top")
  await spawn leaf()

async fn main():
  t = spawn top()
  await sleep(1)
  cancel t
  await sleep(1)

// expect asyncio: leaf top
// expect trio: top leaf | leaf top
