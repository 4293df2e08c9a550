// A cancellation that comes while a loop is closing its generator does not skip the clean-up.
async fn ones():
  defer print("closed")
  while true: yield 1

async fn take_one(taken):
  async for one in ones():
    taken.set()
    break
  await sleep(1)

async fn main():
  taken = event()
  task = spawn take_one(taken)
  await taken.wait()
  cancel task
  await sleep(2)

// expect js awareness=aware: closed
