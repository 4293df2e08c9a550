// The library sees none of these.
event, items, i = "a", "b", "c"
fn condition(): return "mine"

async fn main():
  q = queue()
  await q.put(condition())
  print(await q.get(), event, items, i)

// expect: "mine a b c"
