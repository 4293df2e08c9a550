// Waiting for all, and a callback, each with the errors.
async fn call(seconds):
  await sleep(seconds)
  if seconds == 1: throw "no"
  return seconds

async fn main():
  print(await wait_all(call(2), call(1)))
  on_done(call(2), fn(ending): print(ending))
  await sleep(3)
