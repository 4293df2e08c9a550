// Two tasks take turns to print, and the runtimes differ only over the last line.
async fn talk(name, delay):
  await sleep(delay)
  for n in range(size):
    print(name + n)
    await sleep(2)

async fn late():
  await sleep(1)
  print("late")

async fn main():
  await join(talk("a", 1), talk("b", 2))
  task = spawn late()

// expect no deadlock
