// Three jobs run in a group, and the second to end fails. Does the third get to finish?
async fn job(name, seconds):
  await sleep(seconds)
  if name == "b": throw "b broke"
  return name + " done"

async fn collect():
  scope as jobs:
    jobs.spawn(job("a", 1)); jobs.spawn(job("b", 2)); jobs.spawn(job("c", 3))
    for turn in range(3):
      try:
        print(await jobs.next())
      catch e:
        if e == "cancelled": throw e
        print("noted: " + e)

async fn main():
  try await collect() catch e -> print("group failed: " + e)

// A nursery or TaskGroup treats one failure as the failure of all.
// expect asyncio: "a done" "group failed: b broke"
// expect trio: "a done" "noted: b broke" "group failed: b broke"
// A JoinSet or a Swift group hands over the error like any other result.
// expect others: "a done" "noted: b broke" "c done"
