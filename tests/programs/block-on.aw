print("top")

async fn start():
  print("start")

async fn main():
  print("unreached")

block_on(start())

// expect: top start
