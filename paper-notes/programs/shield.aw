// A timeout expires around shielded work.
async fn work():
  await sleep(2)
  print("work")

async fn guarded():
  await shield(work())

async fn main():
  await timeout(1, guarded())
  print("main")
  await sleep(2)

// expect asyncio: main work
// expect trio: work main
// expect trio shield=task: main work
