async fn answer(value, seconds):
  await sleep(seconds)
  return value

async fn main():
  print(await fail_after(2, answer(none, 1)))
  try: await fail_after(1, answer(1, 2))
  catch Timeout as e: print(e)

// expect: none "timed out"
