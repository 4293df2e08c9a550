// A task that is woken for any reason polls everything inside it, which hides a lost wake-up.
fn forgetful(waker):
  if now() >= 1: return ready("found")
  return pending

async fn main():
  print(await timeout(2, future(forgetful), "lost"))

// expect tokio, smol, tokio-current-thread: found
// expect others: lost
