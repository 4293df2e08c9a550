// Philosophers take the left fork, then the right, and so can deadlock.
async fn dine(left, right):
  for meal in range(2):
    async with left:
      async with right:
        pass
  return 2

async fn main():
  seats = 5
  forks = []
  for seat in range(seats):
    forks.append(mutex())
  diners = []
  for seat in range(seats):
    diners.append(spawn dine(forks[seat], forks[(seat + 1) % seats]))
  meals = 0
  for diner in diners:
    meals += await diner
  print(meals)
