// A token ends any wait.
async fn main():
  stop = token()
  tx, rx = channel(1)
  after(1, fn(): stop.cancel())
  print(try await rx.recv(stop) catch e -> e)
  print(try await tx.send(1, stop) catch e -> e)
  print(try await semaphore(0).acquire(stop) catch e -> e)
  print(try await event().wait(stop) catch e -> e)
  print(try await until(stop, sleep(1)) catch e -> e)
