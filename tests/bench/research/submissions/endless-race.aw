n = 0
async fn up():
  while true: n += 1
async fn main():
  a = spawn up(); b = spawn up()
  await a
