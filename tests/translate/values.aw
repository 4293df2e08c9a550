// Values and operators, with static and dynamic types.
total = 0
names = []

fn half(x): return x / 2

fn describe(n):
  if n < 0:
    return "negative"
  elif n == 0:
    return "zero"
  else:
    return "positive"

fn factorial(n):
  if n <= 1: return 1
  return n * factorial(n - 1)

async fn main():
  print(1 + 2 * 3, -7 / 2, -7 % 2, 7.5 % 2, 2.0, 0.1 + 0.2, 1e20, 0.00001, 100000 * 100000)
  print(half(7), half(7.0), describe(-1), describe(0), factorial(20))
  print(none, true, [1, "a", [2.5, none]], "a" + 1 + 2, 1 + 2 + "a", str(1.0), int("42"), int(-2.7))
  print(1 == 1.0, "a" == "a", true == 1, [1, [2]] == [1, [2]], none == none, "a" < "b", 2 != 3)
  print(0 or "x", "" and 1, 1 < 2 and 2 < 3, not [], not 0.0, 2 in [1, 2], "ell" in "hello")
  word = "né😀"
  print(len(word), word[-1], word + "{}%s\\\"\t${x}\\(y)")
  for letter in word: names.append(letter)
  names[0] += "!"
  last = names.pop()
  print(names, last, names + [0], range(3), range(5, 0, -2))
  a, b = 1, 2
  a, b = b, a
  c, d = [a, "d"] + []
  print(a, b, c, d, -c)
  for i in range(1, 4): total += i
  print(total)
  zero = 0
  print(try 1 / zero catch e -> e)
  print(try names[-9] catch e -> e, try word[3] catch e -> e)
  print(try [].pop() catch e -> e, try int("4x") catch e -> e, int(true))
  await sleep(zero - 1)
  if total > 100: maybe = 1
  print(maybe)
  text = "a"
  text += "b"
  text += 1
  print(text)
  print()
