// A Task.Delay ends on another thread, and one of no length has ended already.
async fn main():
  after(0, fn(): print("callback"))
  await yield_now()
  done, rest = await wait_first(sleep(1), sleep(1))
  print(len(done))

// expect csharp-ui: callback 1 | callback 2
