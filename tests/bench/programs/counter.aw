// Four tasks each add to a shared counter three times. An addition is a read, then a write.
count = 0

async fn add():
  for n in range(3):
    count += 1

async fn main():
  tasks = [spawn add(), spawn add(), spawn add(), spawn add()]
  for task in tasks:
    await task
  print(count)
