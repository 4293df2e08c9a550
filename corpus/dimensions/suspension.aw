// Suspension: does an await give way when there is nothing to wait for?
async fn cached():
  return 42

async fn look_up():
  await cached()
  print("found")

async fn main():
  search = look_up()
  print("asked")
  await search

// Both of these start look_up inside the call. Static suspension then stops it at its await:
// expect js: asked found
// Dynamic suspension lets it run straight on:
// expect csharp: found asked
// That one setting is the whole difference:
// expect js suspension=dynamic: found asked
