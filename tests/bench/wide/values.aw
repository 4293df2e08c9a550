// Globals, closures, floats, errors and a string that grows.
text = ""
sum = 0.0

fn main():
  steps = []
  for n in range(size): steps.append(fn(x): x * 0.5 + n)
  local = ""
  for step in steps:
    sum = step(sum)
    text += "ab"
    local = local + sum
    try: throw "no"
    catch e: pass
  print(len(text) + len(local))
