async fn nap(stop):
  print((try await sleep(5, stop) catch e -> e), now())

async fn main():
  go = event(); stop = token()
  waiter = spawn go.wait()
  napper = spawn nap(stop)
  await sleep(1, stop)
  stop.check()
  cancel stop
  await napper
  go.set()
  await waiter; await go.wait(); await stop.wait()
  print((try stop.check() catch e -> e), try await sleep(1, stop) catch e -> e)

// expect: "cancelled 1.0" "cancelled cancelled"
