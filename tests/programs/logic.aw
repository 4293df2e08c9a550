fn noisy(tag, value):
  print(tag)
  return value

fn main():
  print(1 < 2); print(2 <= 2); print(1 > 2); print(1 >= 2); print(1 == 1); print(1 != 1)
  print("a" == "a"); print(none == ()); print(not true)
  print(noisy("a", false) and noisy("skipped", true))
  print(noisy("b", true) or noisy("skipped", true))
  print(true or false and false)

// expect: true true false false true false true true false a false b true true
