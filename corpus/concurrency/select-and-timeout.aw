// A race takes the first answer, and a timeout is a race with a clock. What of the loser?
async fn ask(mirror, seconds):
  await sleep(seconds)
  print(mirror + " answers")
  return mirror

async fn main():
  print("chose " + await race(ask("far", 3), ask("near", 1)))
  await sleep(3)
  print(await timeout(1, ask("slow", 2), "gave up"))
  await sleep(2)

// Nothing can stop a promise, so the losers still answer.
// expect js, csharp: "near answers" "chose near" "far answers" "gave up" "slow answers"
// asyncio's wait leaves the loser alone, but its wait_for cancels.
// expect asyncio: "near answers" "chose near" "far answers" "gave up"
// expect others: "near answers" "chose near" "gave up"
