// Back-pressure: a write waits while the stream is full. Here nobody reads until the write is over.
async fn main():
  reader, writer = pipe()
  data = "x"
  for i in range(17): data += data   // 128 KiB, twice what a pipe holds
  print("writing")
  await writer.write(data)
  print(await reader.read(1))

// The cure is to read in another task.
// expect: writing [deadlock]
