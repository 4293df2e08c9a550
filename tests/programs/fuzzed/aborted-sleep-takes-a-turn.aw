async fn other():
  await yield_now()
  print("other")

async fn main():
  stop = token()
  stop.cancel()
  task = spawn other()
  try: await sleep(2, stop)
  catch: print("aborted")

// expect js: other aborted
