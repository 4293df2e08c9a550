// A handle can be awaited again, by any task, and a returned handle is not flattened.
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

// expect: v v v false v
