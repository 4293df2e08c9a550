// Many receivers wait on one channel, and give up in the reverse order.
async fn receive(rx):
  return await rx.recv()

async fn wait(rx, patience):
  await timeout(patience, receive(rx))

async fn main():
  tx, rx = channel(1)
  tasks = []
  for n in range(size): tasks.append(spawn wait(rx, size - n))
  for task in tasks: await task
  tx.close()
