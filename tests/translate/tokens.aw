// Cancellation by agreement, and an event.
async fn patient(stop, ready):
  ready.set()
  print(try await sleep(5, stop) catch e -> e)
  await stop.wait()
  print(try stop.check() catch e -> e)

async fn main():
  stop = token()
  ready = event()
  t = spawn patient(stop, ready)
  await ready.wait()
  await sleep(1)
  stop.cancel()
  await t
