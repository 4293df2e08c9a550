async fn later(word, delay):
  await sleep(delay)
  print(word)

async fn main():
  await join(later("c", 3), later("a", 0.5), later("b", 1.25))

// expect: a b c
// expect tokio timers=loose may: c b a
