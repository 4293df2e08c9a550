// Both operands of a race are ready at their first poll.
async fn say(word):
  print(word)

async fn main():
  await race(say("first"), say("second"))

// expect tokio: first | second
// expect smol: first
// expect tokio poll-order=listed: first
