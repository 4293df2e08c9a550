fn main():
  p = {x = 1, y = [2],
       name = "p"}
  p.x += 2; p.y.append(3); p.name, p.y[0] = "q", 0
  print(p, p == {name = "q", x = 3, y = [0, 3]}, p == {x = 3})
  other = {z = 0}
  print(try p.z catch e -> e)
  try: other.x = 1
  catch e: print(e)
  print(try [1].x catch e -> e)

// expect: "{x = 3, y = [0, 3], name = \"q\"} true false" "a record has no field `z`" "a record has no field `x`" "a list has no field `x`"
