// As in asyncio, notify skips the cancelled waiter, which then notifies one more on its way out.
async fn waiter(c, name):
  try:
    async with c: await c.wait()
    print("woke", name)
  catch Cancelled: print("cancelled", name)

async fn main():
  c = condition()
  tasks = [spawn waiter(c, 1), spawn waiter(c, 2), spawn waiter(c, 3)]
  await sleep(1)
  async with c:
    cancel tasks[0]
    c.notify()
  await join(tasks)

// expect asyncio: "cancelled 1" "woke 2" "woke 3"
