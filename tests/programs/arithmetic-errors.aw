fn fails(f):
  try:
    f()
  catch e:
    return "error"
  return "fine"

fn main():
  most = 9223372036854775807
  least = -most - 1
  zero = 0
  print(fails(fn(): most + 1)); print(fails(fn(): least - 1)); print(fails(fn(): most * 2))
  print(fails(fn(): -least)); print(fails(fn(): least / -1))
  print(fails(fn(): 1 / zero)); print(fails(fn(): 1 % zero))
  print(fails(fn(): most - 1))

// expect: error error error error error error error fine
