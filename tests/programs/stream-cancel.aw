// A reader that is cancelled passes its turn on, even when its bytes have already come.
async fn take(stream):
  return await stream.read_line()

async fn main():
  reader, writer = pipe()
  first = spawn take(reader)
  await sleep(1)
  second = spawn take(reader)
  await sleep(1)
  await writer.write("1\n2\n")
  cancel first
  print((try await first catch e -> e), await second)

// expect asyncio: "cancelled 1"
// expect trio, swift, tokio, smol always: "cancelled 1" | "1 2" | "cancelled 2"
// expect asyncio io=completion: "cancelled 2"
