// Every kind of op, in every combinator.
async fn after(delay, value):
  await sleep(delay)
  return value

async fn quiet(): await sleep(1)

fn start(value): return spawn after(1, value)

async fn pass_on(handle): return [handle]

async fn main():
  t = start("started")
  print(await t, await t)
  print(await join(after(2, "a"), quiet(), t, sleep(1)))
  same = (await pass_on(t))[0]
  print(same == "started", await same, await (await join(pass_on(t)))[0][0])
  print(await race(after(3, "slow"), after(1, "fast")))
  print(await timeout(1, never(), "late"), await timeout(3, join([after(1, 1), quiet()])))
  tasks = []
  for i in range(3): tasks.append(spawn after(i + 1, i))
  print(await race(tasks), await join(tasks))
  print(await shield(after(0.5, 2.5)))
  nap = spawn sleep(1)
  await nap
  drop(nap)
  print(nap, await detach quiet())
