fn main():
  m = {}
  for i in range(3000): m[i] = i * i; m["k" + i] = i
  for i in range(3000):
    m.pop("k" + i)
    if i % 1000 > 0: m.pop(i)
  m[-0.0] += 1
  print(m, 9007199254740993 in {9007199254740992.0: 1})

// expect asyncio: "{0: 1, 1000: 1000000, 2000: 4000000} false"
