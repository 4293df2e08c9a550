async fn main():
  timer = after(1, fn(): print("rang"))
  cancel timer
  await sleep(2)
  print("quiet")

// expect: quiet
