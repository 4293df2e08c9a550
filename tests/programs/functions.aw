fn factorial(n):
  if n == 0: return 1
  return n * factorial(n - 1)

fn main():
  print(factorial(10))
  print(twice(fn(x): x + 1, 5))
  print(len([1]))

fn twice(f, x): return f(f(x))
fn len(xs): return "mine"

// expect: 3628800 7 mine
