// The worker fails before its task_done, so the join waits for ever, and nobody sees the error.
async fn pack(parcels):
  while true:
    parcel = await parcels.get()
    await sleep(1)
    if parcel == "glass": throw "broke glass"
    print("packed", parcel)
    parcels.task_done()

async fn main():
  parcels = queue()
  for parcel in ["book", "glass", "shoe"]: parcels.put_nowait(parcel)
  packer = spawn pack(parcels)
  await parcels.join()
  print("all packed")

// expect asyncio, js, csharp, swift, tokio, smol: "packed book" [deadlock]
// The nursery hears of the error, and cancels the join.
// expect trio: "packed book" [error: broke glass]
