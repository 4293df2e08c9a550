// An echo server with a task for each connection. It needs an outside peer:
//     awaitlab run echo-server.aw -p tokio --real-time
//     nc localhost PORT
async fn echo(client):
  try:
    while true:
      data = await client.read(4096)
      if data == none: break
      await client.write(data)
  catch e:
    pass                             // one client's reset must not end the server

async fn main():
  listener = listen(0)
  print(listener.port())
  while true:
    client = await listener.accept()
    detach echo(client)
    drop(client)                     // or this variable would hold the connection open

// Without --real-time the network is in memory, where nobody connects.
// expect: ... [deadlock]
