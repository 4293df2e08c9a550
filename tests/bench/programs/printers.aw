// Ten tasks print at once: 10! outcomes.
async fn say(n):
  print(n)

async fn main():
  tasks = []
  for n in range(10):
    tasks.append(spawn say(n))
  for task in tasks:
    await task
