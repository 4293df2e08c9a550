// Nothing in the program refers to the task, first while it is queued and then while it sleeps.
async fn work():
  print("started")
  await sleep(1)
  print("finished")

async fn main():
  spawn work()
  await sleep(2)

// expect asyncio: started finished
// expect smol: (nothing) | started
// expect asyncio weak-task-ends=handle-dropped: (nothing)
