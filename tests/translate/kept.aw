// Waits and handles that are kept, passed on and awaited later.
async fn job(seconds):
  await sleep(seconds)
  print("job", seconds)
  return seconds

async fn pass_on(handle): return handle

async fn guarded():
  defer print("left")
  await sleep(2)

async fn limited(op):
  print(await timeout(1, op, "late"))
  await sleep(2)

async fn main():
  start = now()
  nap = sleep(2)
  both = join(job(1), job(3))
  await sleep(2)
  await nap
  print(await both, int(now() - start))
  print(await await pass_on(detach job(1)))
  slow = job(2)
  print(await timeout(1, slow, "late"), try await slow catch e -> "gone")
  print(await limited(guarded()))
