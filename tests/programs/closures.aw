total = 0

fn counter():
  count = 0
  fn next():
    count += 1
    total += 1
    return count
  return next

fn main():
  a = counter(); b = counter()
  a(); a()
  print(a()); print(b()); print(total)
  getters = []
  for i in range(3): getters.append(fn(): i)
  for get in getters: print(get())

// expect: 3 1 4 0 1 2
