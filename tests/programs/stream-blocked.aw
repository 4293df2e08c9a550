// Bytes that arrive while a worker is blocked wait for it.
async fn show(stream):
  print(await stream.read_line(), now() >= 3)

async fn main():
  reader, writer = pipe()
  task = spawn show(reader)
  await sleep(1)
  await writer.write("line\n")
  block(2)
  await task

// expect asyncio, js, tokio-current-thread: "line true"
// expect tokio: "line false"
