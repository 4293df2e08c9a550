async fn echo(client):
  while true:
    data = await client.read(65536)
    if data == none: break
    await client.write(data)
  client.close()

async fn main():
  listener = listen(0)
  print(listener.port())
  while true:
    detach echo(await listener.accept())
