// As with its mutex, only the task that holds Trio's condition may use it.
async fn meddle(c):
  try: c.notify(); print("notified")
  catch Error: print("refused")

async fn main():
  c = condition()
  async with c:
    scope: spawn meddle(c)
    c.notify()

// expect trio: refused
// expect asyncio: notified
