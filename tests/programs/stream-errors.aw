// A socket's failures are errors that the program can catch.
async fn main():
  listener = listen(0)
  port = listener.port()
  print(try listen(port) catch e -> e)

  client = connect("127.0.0.1", port)
  server = await listener.accept()
  await client.write("unread")
  server.close()
  print(try await client.read(1) catch e -> e)
  print(await client.read(1))

  client = await timeout(1, connect("localhost", port))
  (await listener.accept()).close()
  print(await client.read(1))
  await client.write("taken")
  print(try await client.write("refused") catch e -> e)

  drop(listener)
  print(try await connect("localhost", port) catch e -> e)

// expect: "cannot listen: the port is in use" "cannot read: the connection was reset" none none "cannot write: the other end is closed" "cannot connect: the connection was refused"
