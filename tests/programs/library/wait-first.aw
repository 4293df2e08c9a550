async fn answer(value, seconds):
  await sleep(seconds)
  return value

async fn main():
  slow = spawn answer("slow", 2)
  done, rest = await wait_first(slow, answer("fast", 1))
  print(await done[0], rest == [slow])
  done, rest = await wait_first(rest)
  print(await done[0], rest)

// expect: "fast true" "slow []"
