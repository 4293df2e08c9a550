// A full channel makes a fast producer keep pace with a slow consumer.
async fn produce(tx):
  for item in range(4):
    await tx.send(item)
    print("sent " + item + " at " + int(now()))

async fn main():
  tx, rx = channel(2)
  producer = spawn produce(tx)
  for turn in range(4):
    await sleep(1)
    await rx.recv()

// Two values fit at once. Each of the others waits for a receive.
// Swift's AsyncStream has no bound, so there nothing holds the producer back.
// expect swift: "sent 0 at 0" "sent 1 at 0" "sent 2 at 0" "sent 3 at 0"
// expect others: "sent 0 at 0" "sent 1 at 0" "sent 2 at 1" "sent 3 at 2"
