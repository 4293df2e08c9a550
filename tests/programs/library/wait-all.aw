error Refused

async fn call(seconds):
  await sleep(seconds)
  if seconds == 1: throw Refused("no")
  return seconds

async fn main():
  for ending in await wait_all([call(2), call(1)]): print(ending)
  print(await timeout(1, wait_all(call(2), call(3)), "late"), await wait_all([]))

// expect: "{ok = true, value = 2, error = none}" "{ok = false, value = none, error = \"no\"}" "late []"
