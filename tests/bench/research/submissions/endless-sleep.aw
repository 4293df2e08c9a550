async fn main():
  n = 0
  while true:
    await sleep(1); n += 1
