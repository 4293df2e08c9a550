// Tasks add to a shared counter while they are being cancelled. Prints it, and how many finished.
count = 0

async fn add():
  for n in range(2):
    count += 1
    await yield_now()
  return 1

async fn main():
  tasks = []
  for n in range(3):
    tasks.append(spawn add())
  for task in tasks:
    cancel task
  finished = 0
  for task in tasks:
    finished += (try await task catch e -> 0)
  print(100 * finished + count)
