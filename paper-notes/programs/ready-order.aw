// Three tasks become ready in one batch.
async fn say(word):
  print(word)

async fn main():
  spawn say("a")
  spawn say("b")
  spawn say("c")
  await sleep(1)

// expect trio: a b c | c b a
// expect asyncio: a b c
// expect trio task-order=oldest: a b c
// expect trio ready-order=any: a b c | a c b | b a c | b c a | c a b | c b a
