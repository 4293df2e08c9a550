// A function on the blocking pool wakes a task at once.
async fn main():
  resolve, promised = promise()
  done = event()
  fn work():
    block(1)
    resolve("early")
    block(1)
    done.set()
    block(1)
    print("work ends")
  working = spawn_blocking(work)
  print(await promised)
  await done.wait()
  print("set")
  await working
