// A group cancels its tasks one by one. The first may let go of a lock before the second has heard.
lock = mutex()

async fn hold():
  async with lock:
    print("held")
    await sleep(3)

async fn main():
  scope as group:
    group.spawn(hold()); group.spawn(hold())
    await sleep(1)
    group.cancel()

// expect tokio, smol, swift: held | held held
// expect asyncio, trio, tokio-current-thread: held
