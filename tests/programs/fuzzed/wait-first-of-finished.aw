// Task.WhenAny of a task that is done already is done too, so the other has had no turn.
async fn give_way():
  await yield_now()

async fn main():
  done, rest = await wait_first(give_way(), sleep(0))
  print(len(done))

// expect csharp-ui: 1
