async fn with_async(lock):
  async with lock: pass

fn with_plain(lock):
  with lock: pass

async fn iterate(stream):
  async for item in stream: pass

async fn main():
  print(try await with_async(sync_mutex()) catch e -> e)
  print(try with_plain(mutex()) catch e -> e)
  print(try with_plain(1) catch e -> e)
  print(try await iterate([1]) catch e -> e)
  print(try channel(-1) catch e -> e)
  print(try event().wake() catch e -> e)
  print(try await sleep(1, event()) catch e -> e)
  print(try after(1, with_plain) catch e -> e)
  print(try spawn_blocking(main) catch e -> e)

// expect always: "a sync_mutex is locked by `with`, not `async with`" "a mutex is locked by `async with`, not `with`" "`with` needs a sync_mutex, not an integer" ...
// expect always: ... "`async for` needs a generator, a receiver or a group, not a list" "channel needs a capacity of 0 or more" "an event has no method `wake`" ...
// expect ends with: "sleep needs a token after its duration, not an event" "after passes no arguments, but with_plain takes 1" "spawn_blocking needs a plain function, but main is async"
