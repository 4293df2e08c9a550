// Awaiting one thing after another adds up their times. A join waits for them together.
async fn cook(dish, minutes):
  await sleep(minutes)
  return dish

async fn main():
  await cook("rice", 2)
  await cook("beans", 3)
  print("in turn: " + int(now()))

  start = now()
  dishes = await join(cook("rice", 2), cook("beans", 3))
  print("together: " + int(now() - start + 0.5), dishes[0], dishes[1])

// expect: "in turn: 5" "together: 3 rice beans"
