// An await that throws leaves the function off its actor. It goes back before it cleans up.
act = actor()

async fn fail(isolated a):
  defer print("defer")
  await sleep(9)

async fn hold(isolated a):
  async with {acquire = async fn(): none, release = fn(): print("release")}:
    await sleep(9)

async fn busy(isolated a):
  block(2)
  print("busy ends")

async fn interrupt(task):
  await sleep(1)
  blocker = detach busy(act)
  await sleep(1)
  cancel task
  try await task catch e -> print(e)
  await blocker

async fn main():
  await interrupt(detach fail(act))
  await interrupt(detach hold(act))

// expect swift: "busy ends" defer cancelled "busy ends" release cancelled
// A dropped task cannot wait for its actor.
// expect tokio: ... defer ... release ...
