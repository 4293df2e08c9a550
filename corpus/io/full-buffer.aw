// Back-pressure: a write waits while the stream is full. Here nobody reads until the write is over.
async fn main():
  reader, writer = pipe()
  data = "x"
  for i in range(21): data += data   // 2 MiB, more than any runtime's buffers hold
  print("writing")
  await writer.write(data)
  print(await reader.read(1))

// The cure is to read in another task.
// expect: writing [deadlock]
