fn main():
  assert 1 < 2
  print("held")
  assert 2 < 1
  print("unreached")

// expect: held [error: assertion failed...]
