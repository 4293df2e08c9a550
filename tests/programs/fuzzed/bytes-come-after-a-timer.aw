// A read that found nothing hears of bytes from the event loop, even if they are sent at once.
reader, writer = pipe()

async fn listen_in(): print(await reader.read_line())

async fn main():
  task = spawn listen_in()
  await writer.write("line\n")
  await sleep(0)
  print("slept")

// expect js: line slept | slept line
