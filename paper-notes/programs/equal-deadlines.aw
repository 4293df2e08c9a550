// Three timers are set at one time, for one deadline.
async fn after(tag):
  await sleep(1)
  print(tag)

async fn main():
  await join(after("a"), after("b"), after("c"))

// expect asyncio: a b c
// expect js: a b c
// expect asyncio equal-deadlines=any: a b c | a c b | b a c | b c a | c a b | c b a
