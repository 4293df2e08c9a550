async fn say(word, stream):
  await sleep(1)
  print(word)
  await stream.write(word + "\n")

async fn main():
  reader, writer = pipe()
  a = spawn say("A", writer); b = spawn say("B", writer)
  await a; await b
  print("read " + await reader.read_line())

// expect asyncio: A B "read A"
