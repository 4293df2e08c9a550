// Waiting for the first, which leaves the rest running.
async fn call(seconds):
  await sleep(seconds)
  return seconds

async fn main():
  done, rest = await wait_first(call(2), call(1))
  print(await done[0], len(rest))
  done, rest = await wait_first(rest)
  print(await done[0], rest)
