// Does a sleep of no length suspend?
async fn nap():
  await sleep(0)
  print("woke")

async fn main():
  t = spawn nap()
  print("main")
  await t

// expect csharp: woke main
// expect js: main woke
// expect csharp sleep-zero=timer: main woke | woke main
