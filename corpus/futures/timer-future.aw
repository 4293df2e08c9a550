// What is inside a sleep? A poll function, and a promise to call the waker when the time is up.
async fn pause(seconds):
  deadline = now() + seconds
  fn poll(waker):
    if now() >= deadline: return ready("rested")
    print("not yet")
    after(deadline - now(), fn(): waker.wake())
    return pending
  return await future(poll)

async fn main():
  print(await pause(2))

// Two polls are enough, however long the pause: in between, the task costs nothing.
// expect: "not yet" rested
