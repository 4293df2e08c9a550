// Smol's mutex lets main read again before the task that was next in line.
reader, writer = pipe()

async fn read(name):
  print(name, await timeout(3, reader.read_line()))

async fn main():
  waiter = after(1, async fn(): await read("waiter"))
  await timeout(2, reader.read_line())
  await writer.write("line\n")
  await read("main")
  await waiter

// expect smol may: "main line" "waiter none"
// expect tokio: "waiter line" "main none"
