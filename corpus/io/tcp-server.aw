// A TCP server and its client in one program. The server must put each request together itself.
async fn serve(listener):
  client = await listener.accept()
  request = ""
  while len(request) < 4:            // a request is four bytes, and a read may give fewer
    request += await client.read(4 - len(request))
  await client.write("got " + request + "\n")
  client.close()

async fn main():
  listener = listen(0)               // port 0 asks for any free port
  server = spawn serve(listener)
  connection = await connect("localhost", listener.port())
  await connection.write("pi")
  await sleep(1)
  await connection.write("ng")
  print(await connection.read_line())
  print(await connection.read_line())
  await server

// However the bytes are split, the answer is the same. Try it with --real-time too.
// expect: "got ping" none
