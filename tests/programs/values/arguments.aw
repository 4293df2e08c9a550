fn show(a, b = 2, c = "c"): print(a, b, c)

fn noisy(x):
  print(x)
  return x

async fn later(word, seconds = 1):
  await sleep(seconds)
  return word

async fn main():
  show(1); show(1, c = 3); show(c = 1, a = 2)
  show(c = noisy("first"), a = noisy("second"), b = fn(): 0)
  f = show
  f(1); f(1, 5)
  print(try f() catch e -> e)
  print(await join(later("a"), later(seconds = 2, word = "b")))

// expect: "1 2 c" "1 2 3" "2 2 1" first second "second <function fn> first" "1 2 c" "1 5 c" "show takes 1 to 3 arguments, but was given 0" "[\"a\", \"b\"]"
