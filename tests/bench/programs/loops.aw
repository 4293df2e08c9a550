// The longest Collatz sequence that starts below 300,000.
fn main():
  longest = 0
  for start in range(1, 300000):
    n = start
    length = 1
    while n != 1:
      if n % 2 == 0:
        n = n / 2
      else:
        n = 3 * n + 1
      length += 1
    if length > longest:
      longest = length
  print(longest)
