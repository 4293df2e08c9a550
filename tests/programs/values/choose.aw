async fn fetch():
  await sleep(choose(1, 5))
  return choose(["a", "a", "b"])

async fn main():
  print(await timeout(3, fetch(), "late"), choose(7))
  print(try choose([]) catch e -> "empty")

// expect: "a 7" empty | "b 7" empty | "late 7" empty
// expect usually: "a 7" empty
