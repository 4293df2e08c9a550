fn main():
  print(2 + 3 * 4); print((2 + 3) * 4); print(10 - 4 - 3)
  print(7 / 2); print(-7 / 2); print(7 % 3)
  print(7.0 / 2); print(1 + 0.5); print(-(-3))
  n = 10
  n += 5; n -= 3; n *= 4; n /= 5; n %= 5
  print(n)
  print(9223372036854775807)

// expect: 14 20 3 3 -3 1 3.5 1.5 3 4 9223372036854775807
