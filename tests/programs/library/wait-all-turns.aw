// Node prints the same for Promise.allSettled.
async fn count():
  for i in range(4):
    print(i)
    await 0

async fn answer(): await 0

async fn main():
  counter = count()
  await wait_all([answer()])
  print("settled")
  await counter

// expect js: 0 1 2 3 settled
