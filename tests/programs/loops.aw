fn main():
  n = 0
  while true:
    n += 1
    if n == 2: continue
    if n > 3: break
    print(n)
  for i in range(2):
    for word in ["x", "y", "z"]:
      if word == "z": break
      print(word + i)
  for i in range(5, 7): print(i)
  for i in []: print("unreached")

// expect: 1 3 x0 y0 x1 y1 5 6
