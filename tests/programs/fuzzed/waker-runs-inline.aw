// C#'s waker is a TaskCompletionSource.
wakers = []

fn poll(waker):
  wakers.append(waker)
  if len(wakers) > 1: return ready(none)
  return pending

fn ring():
  wakers[0].wake()
  print("woke")

async fn main():
  alarm = after(1, ring)
  await future(poll)
  print("polled")
  await alarm

// expect csharp-ui: polled woke
// expect js: woke polled
