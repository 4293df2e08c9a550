// A read that a timeout has given up on keeps a JavaScript process from ending.
reader, writer = pipe()

async fn main():
  print(await timeout(1, reader.read_line(), "timed out"))

// expect js, node: "timed out" [deadlock]
// expect others: "timed out"
