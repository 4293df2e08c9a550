fn main():
  xs = [1,
        2]
  alias = xs
  alias.append(3)
  print(len(xs)); print(xs[2])
  xs[0] = 7; xs[1] += 3
  print(xs)
  print(xs.pop()); print(5 in xs); print(3 in xs)
  a, b = xs
  print(a - b)
  print(try xs[2] catch e -> "outside")
  print(try [].pop() catch e -> "empty")

// expect: 3 3 "[7, 5, 3]" 3 true false 2 outside empty
