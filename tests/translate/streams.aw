// Pipes and sockets.
async fn serve(listener):
  client = await listener.accept()
  await client.write("got " + await client.read_line() + "\r\n")
  client.close()

async fn main():
  near, far = pipe()
  await near.write("last words")
  near.close()
  print(await far.read_line(), await far.read(1))
  print(try await near.read(1) catch e -> e)

  listener = listen(0)
  server = spawn serve(listener)
  connection = await timeout(5, connect("localhost", listener.port()))
  await connection.write("ping\n")
  print(await connection.read_line(), await connection.read_line())
  await server
  print(try listen(listener.port()) catch e -> e)
  listener.close()
  print(try await connect("localhost", listener.port()) catch e -> e)
