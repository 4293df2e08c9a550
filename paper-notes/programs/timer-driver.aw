// The only worker is blocked when the entry's timer is due.
async fn crunch():
  block(2)
  print("crunched")

async fn main():
  t = spawn crunch()
  await sleep(1)
  print("woke")
  await t

// expect smol: woke crunched
// expect smol timer-driver=workers: crunched woke | woke crunched
