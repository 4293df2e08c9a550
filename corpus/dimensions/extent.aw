// Extent: may a task outlive the function that spawned it?
oven = none  // keeps the handle, so that only extent matters

async fn bake():
  await sleep(2)
  print("baked")

async fn start_baking():
  oven = spawn bake()

async fn main():
  await start_baking()
  print("returned")
  await sleep(3)
  print("done")

// Dynamic extent: no. start_baking waits for the task, or cancels it.
// expect trio: baked returned done
// expect swift: returned done
// Indefinite extent: yes.
// expect others: returned baked done
// expect trio extent=indefinite: returned baked done
