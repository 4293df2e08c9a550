// Jumps through clean-up, and the order of evaluation.
fn noisy(x):
  print("noisy " + x)
  return x

fn fail(x): throw x

async fn through_finally(n):
  for i in range(4):
    try:
      defer print("defer " + i)
      if i == 0: continue
      if i == n: return "returned"
      if i == 2: break
    finally:
      await yield_now()
      print("finally " + i)
  return "ended"

fn overruled():
  try:
    throw "lost"
  finally:
    return "finally wins"

fn nested():
  state = "early"
  defer print("state " + state)
  while true:
    try:
      try:
        fail([1, 2])
      catch e:
        print(e)
        break
    finally:
      state = "late"
  try:
    try:
      return 1
    finally:
      print("inner")
  finally:
    print("outer")

async fn nothing():
  // only a comment
  pass

async fn main():
  print(await through_finally(1), await through_finally(9))
  print(overruled(), nested())
  print(noisy(1) + (try fail(2) catch e -> noisy(e)) + noisy(3))
  n = 0
  while (try fail(n) catch e -> e) < 2: n += 1
  if n == 0:
    print("no")
  elif (try fail(n) catch e -> e) == 2:
    print("two")
  else:
    print("no")
  print(noisy(false) and noisy(true), await nothing())
  try:
    assert n == 3, "n is " + n
  catch e:
    print(e, e == "assertion failed: n is 2")
  throw 7
