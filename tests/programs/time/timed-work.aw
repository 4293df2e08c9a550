// now() shows how long a loop took.
fn main():
  start = now()
  for i in range(800000): pass
  print(now() - start > 0.01)

// expect asyncio: true | false
// expect asyncio usually: true
