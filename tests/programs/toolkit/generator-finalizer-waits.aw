// Trio closes an abandoned generator in a cancelled scope, so its clean-up cannot wait.
async fn ones():
  try: yield 1
  finally:
    await sleep(1)
    print("cleaned")

async fn main():
  async for one in ones(): break
  await sleep(2)
  print("end")

// expect asyncio: cleaned end
// expect trio: end
