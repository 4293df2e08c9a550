// An operand keeps the value that it had, although a later one assigns to its variable.
fn fail(): throw "new"

fn main():
  e = "old"
  print(e + (try fail() catch e -> e))
  e = "old"
  print(e == (try fail() catch e -> e))
  e = "old"
  e += try fail() catch e -> e
  print(e)
  xs = [1]
  kept = xs
  xs.append(drop(xs))
  print(len(kept))
  e = 0
  kept[e] += try fail() catch e -> 4
  print(kept[drop(kept) or 0])

// expect: oldnew false oldnew 2 5
