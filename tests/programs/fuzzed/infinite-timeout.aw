// An infinite delay never ends.
async fn main():
  print(await timeout(1e308 * 10, never(), "fired"))

// expect asyncio, trio: (nothing) [deadlock]
