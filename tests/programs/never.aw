async fn main():
  print("waiting")
  await never()
  print("unreached")

// expect: waiting [deadlock]
