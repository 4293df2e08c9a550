// A handle can be awaited again, by any task, and only JavaScript flattens a returned handle.
async fn value(v):
  await sleep(1)
  return v

async fn relay(handle):
  return await handle

async fn pass_on(handle):
  return handle

async fn main():
  t = spawn value("v")
  other = spawn(relay(t))
  print(await t); print(await t); print(await other)
  inner = await pass_on(t)
  print(inner == "v"); print(await inner)

// expect js: v v v true v
// expect others: v v v false v
