// The same two steps, first with callbacks and then with await.
fn look_up(name, callback):
  after(1, fn(): callback(name + "'s"))

// A promise turns a function that takes a callback into something to await.
fn promised(name):
  resolve, result = promise()
  look_up(name, resolve)
  return result

async fn main():
  // Each step nests inside the one before, and the caller goes on at once.
  look_up("Ada", fn(owner):
    look_up(owner + " cat", fn(pet):
      print(pet + " bowl")))
  print("meanwhile")
  await sleep(3)

  // Here the steps read from top to bottom, and the runtime keeps the place.
  owner = await promised("Ada")
  pet = await promised(owner + " cat")
  print(pet + " toy")

// expect: meanwhile "Ada's cat's bowl" "Ada's cat's toy"
