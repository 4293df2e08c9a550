// A poll ends with the timer that it waits for, long before the timeout around it.
done = false
async fn s():
  await sleep(1); done = true
async fn poll():
  while not done: await sleep(0)
  return "done"
async fn main():
  t = spawn s()
  print(await timeout(5, poll(), "late"))

// expect: done
// expect tokio-current-thread: done
// expect no endless run
