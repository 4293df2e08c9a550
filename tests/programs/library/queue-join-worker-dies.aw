async fn packer(q):
  while true:
    parcel = await q.get()
    await sleep(1)
    if parcel == "glass": throw "broke glass"
    print("packed", parcel)
    q.task_done()

async fn main():
  q = queue()
  for p in ["book", "glass", "shoe"]: q.put_nowait(p)
  w = spawn packer(q)
  await q.join()
  print("all packed")
  cancel w

// expect asyncio, tokio, csharp: "packed book" [deadlock]
