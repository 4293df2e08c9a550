// What happens to a task that is still running when its group's block ends?
async fn upload():
  await sleep(1)
  print("uploaded")

async fn main():
  scope as group:
    group.spawn(upload())
  print("left")
  await sleep(2)

// Dropping a JoinSet aborts its tasks. Collect the results first if they matter.
// expect tokio, smol: left
// expect others: uploaded left
