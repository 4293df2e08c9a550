fn sign(n):
  if n < 0:
    return "minus"
  elif n == 0: return "zero"
  else:
    return "plus"

fn nothing():
  # only a comment

fn main():
  print(sign(-1)); print(sign(0)); print(sign(1))
  if false: print("a"); print("b")
  if true: pass
  print(nothing())

// expect: minus zero plus none
