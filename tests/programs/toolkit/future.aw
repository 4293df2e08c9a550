async fn main():
  polls = 0
  fn poll(waker):
    polls += 1
    if polls == 3: return ready("done")
    if polls == 1: after(1, fn(): waker.wake())
    else: waker.wake()
    return pending
  print(await future(poll), polls, now())
  print(try await future(fn(waker): 1) catch e -> e)

// expect: "done 3 1.0" "a poll function must return ready(value) or pending, not an integer"
