// Where a call starts a child task, one that is inside a scope block belongs to that block.
async fn job(name, seconds):
  await sleep(seconds)
  print(name)
  return name

async fn main():
  as_value = job
  scope as group:
    first = job("first", 1)
    second = as_value("second", 2)
    async for result in group: print("result " + result)
  print("left")
  await first; await second
