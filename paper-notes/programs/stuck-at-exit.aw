// A task that can never finish is left when the entry returns.
async fn stuck():
  defer print("ended")
  await never()

async fn main():
  spawn stuck()
  print("main")

// expect js: main
