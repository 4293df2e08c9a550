async fn work(seconds):
  await sleep(seconds)
  return seconds

async fn main():
  early = spawn work(2)
  scope as g:
    g.spawn(work(3)); spawn work(1); g.spawn(early)
    print(await g.next())
    async for result in g: print(result)
    print(await g.next())
  print(try g.spawn(work) catch e -> e)

// expect: 1 2 3 none "cannot spawn in a group whose scope block has ended"
