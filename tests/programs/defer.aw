fn fails():
  defer print("unwound")
  throw "boom"

fn main():
  n = 1
  defer print("n" + n)
  defer print("second")
  for i in range(2):
    defer print("end" + i)
    print("turn" + i)
  if false:
    defer print("unreached")
  print(try fails() catch e -> e)
  n = 2

// expect: turn0 end0 turn1 end1 unwound boom second n2
