async fn other():
  await yield_now()
  print("other")

async fn main():
  tx, rx = channel(1)
  tx.close()
  task = spawn other()
  try: await tx.send(1)
  catch e: print("refused")
  await task

// expect js: other refused
// expect asyncio: refused other
