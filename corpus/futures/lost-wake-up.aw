// What if a future says `pending`, and nobody arranges to wake it?
boiled = false
fn poll_kettle(waker):
  if boiled: return ready("tea")
  return pending

async fn main():
  print(await future(poll_kettle))

fn boil(): boiled = true
after(1, boil)

// The kettle boils, but the runtime polls a future again only when its waker is called.
// expect: (nothing) [deadlock]
