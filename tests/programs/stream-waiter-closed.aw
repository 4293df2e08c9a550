// Closing a stream or listener ends the waits on it.
async fn attempt(op):
  return try await op() catch e -> e

async fn main():
  reader, writer = pipe()
  listener = listen(0)
  waits = [spawn attempt(async fn(): await reader.read(1)),
           spawn attempt(async fn(): await reader.read_line()),
           spawn attempt(async fn(): await listener.accept())]
  await sleep(1)
  reader.close(); listener.close()
  for wait in waits: print(await wait)

// expect: "cannot read: it is closed" "cannot read: it is closed" "cannot accept: it is closed"
