async fn nap(): await sleep(1)
async fn main():
  while true: detach nap()
