async fn wait(changed, name, seconds):
  async with changed:
    print(name, await timeout(seconds, changed.wait(), "timed out"))

async fn main():
  changed = condition()
  await join(wait(changed, "a", 1), wait(changed, "b", 2))

// expect asyncio: "a timed out" "b none"
// expect trio: "a timed out" "b timed out"
