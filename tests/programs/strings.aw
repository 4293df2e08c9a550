fn main():
  print("a" + 'b'); print("n" + 1); print(2 + "n"); print("is" + none); print(1 + 2 + "x")
  print(len("four")); print(str(12) + str(true)); print(int("41") + 1); print(int(2.9))
  print("ell" in "hello")
  print "no" + "parentheses"
  print("two", "values")
  print("")

// expect: ab n1 2n isnone 3x 4 12true 42 2 true noparentheses "two values" ""
