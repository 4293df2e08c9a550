// Closures, function values, and names that the targets reserve.
fn counter():
  count = 0
  fn next():
    count += 1
    return count
  return next

fn twice(f, x): return f(f(x))

fn increment(self): return self + 1

async fn double(class):
  await sleep(1)
  class *= 2
  return class

async fn main():
  tick = counter()
  tick()
  print(tick(), twice(increment, 1), twice(str, 1))
  adders = []
  for i in range(3): adders.append(fn(x): x + i)
  for adder in adders: print(adder(10))
  fn fibonacci(n):
    if n < 2: return n
    return fibonacci(n - 1) + fibonacci(n - 2)
  let = fibonacci(10)
  value_1 = "mine"
  show = async fn(): await double(let)
  print(await show(), await timeout(5, show), value_1)
  f = double
  later = f(4)
  print(await later)
