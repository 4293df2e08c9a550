// Builds and measures 3,000,000 short strings.
fn main():
  total = 0
  for n in range(3000000):
    label = "item-" + n + "-" + n % 7
    if label != "item-0-0":
      total += len(label)
  print(total)
