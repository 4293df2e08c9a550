// Results in their order of ending, a cancelled group, and a jump out of a scope.
async fn step(delay, value):
  await sleep(delay)
  return value

async fn first():
  scope as g:
    g.spawn(step(1, "first"))
    return await g.next()

async fn main():
  scope as g:
    slow = g.spawn(step(2, "slow"))
    spawn step(1, 1)
    async for result in g: print(result)
    print(await slow, await g.next())
    stopped = g.spawn(step(3, "never"))
    await sleep(1)
    g.cancel()
    print(try await stopped catch e -> e)
  print(await first())
