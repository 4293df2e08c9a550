// What does a read lose when a timeout gives up on it?
async fn main():
  reader, writer = pipe()
  print(await timeout(1, reader.read_line(), "timed out"))
  await writer.write("first\n")
  await sleep(1)
  await writer.write("second\n")
  print(await reader.read_line())

// Readiness: the read only waited to hear that bytes had come, so they are still in the stream.
// expect asyncio, trio, swift, tokio, smol: "timed out" first
// Completion: the system was already reading into the read's buffer, as with io_uring.
// expect tokio io=completion: "timed out" second
// Here the timeout cannot cancel the read, which goes on and takes the first line with it.
// expect js, csharp: "timed out" second
