// Two ways to wait for a flag: keep looking, or be told.
arrived = false
looks = 0

async fn keep_looking():
  while not arrived:
    looks += 1
    await sleep(0.4)

async fn be_told():
  fn poll(waker):
    looks += 1
    if arrived: return ready(none)
    fn deliver():
      arrived = true
      waker.wake()
    after(3, deliver)
    return pending
  await future(poll)

async fn main():
  fn deliver(): arrived = true
  after(3, deliver)
  await keep_looking()
  print("polling: " + looks + " looks")
  arrived = false; looks = 0
  await be_told()
  print("waker: " + looks + " looks")

// Polling works harder the longer the wait, and still hears late.
// expect: "polling: 8 looks" "waker: 2 looks"
