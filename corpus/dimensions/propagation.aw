// Propagation: who hears of an error in a task that nobody awaits?
async fn save():
  await sleep(1)
  throw "disk full"

async fn main():
  task = spawn save()
  print("saving")
  await sleep(2)
  print("saved?")

// Destructive: the error cancels the function that spawned the task, which rethrows it.
// expect trio: saving [error: disk full]
// Never: the error stays in the task, and is lost.
// expect others: saving saved?
// expect trio propagation=never: saving saved?
