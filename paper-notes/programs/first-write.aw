// A write to a pipe that has only just been made. There is room, so need it wait?
async fn other(): print("other")

async fn main():
  reader, writer = pipe()
  task = spawn other()
  await writer.write("x")
  print("written")
  await task

// expect tokio-current-thread: written other | other written
// expect tokio-current-thread first-write=at-once: written other
// expect asyncio: written other
