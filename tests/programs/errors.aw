fn rethrows():
  try:
    throw [1, 2]
  catch e:
    print("inner")
    throw e
  finally:
    print("finally")

fn returns():
  try:
    return "value"
  finally:
    print("leaving")

fn main():
  try:
    rethrows()
    print("unreached")
  catch e:
    print(e[1])
  print(returns())
  for i in range(3):
    try:
      if i == 0: continue
      break
    finally:
      print(i)
  throw "last"

// expect: inner finally 2 leaving value 0 1 [error: last]
