async fn work(name):
  defer print(name)
  await sleep(5)

async fn owner(body):
  scope as g:
    g.spawn(work("child"))
    await sleep(body)
  print("after")

async fn main():
  for body in [9, 0.5]:
    task = spawn owner(body)
    await sleep(1)
    cancel task
    ending = try await task catch e -> e
    await sleep(1)
    print(ending)
  scope as g:
    g.spawn(work("member"))
    await sleep(1)
    g.cancel()
    print(try await g.next() catch e -> e)
  print(now())

// expect js, csharp: (nothing) [unsupported]
// expect asyncio, trio: child cancelled child cancelled member cancelled 5.0
// expect swift: child cancelled child after none member cancelled 5.0
// expect smol, tokio-current-thread: child cancelled after child none member cancelled 5.0
