// A cancellation from outside outlasts the one that a failing group gives its own block.
async fn fail():
  await sleep(1)
  throw "failed"

async fn linger():
  try: await sleep(10)
  finally: await shield(sleep(2))

async fn owner():
  try:
    scope:
      spawn fail(); spawn linger()
      await sleep(10)
  catch e: print(e)
  await sleep(1)
  print("survived")

async fn main():
  task = spawn owner()
  await sleep(2)
  cancel task
  await sleep(4)

// expect trio: failed
