// Two producers feed two relays, which feed a consumer. It counts the items that come out of order.
async fn produce(tx, first):
  for n in range(4):
    await tx.send(first + 2 * n)

async fn relay(rx, tx):
  for n in range(4):
    await tx.send(await rx.recv())

async fn main():
  raw_tx, raw_rx = channel(2)
  done_tx, done_rx = channel(2)
  tasks = [spawn produce(raw_tx, 1), spawn produce(raw_tx, 2),
           spawn relay(raw_rx, done_tx), spawn relay(raw_rx, done_tx)]
  last = 0
  descents = 0
  for n in range(8):
    item = await done_rx.recv()
    if item < last: descents += 1
    last = item
  for task in tasks:
    await task
  print(descents)
