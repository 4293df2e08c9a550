async fn depth(n):
  if n == 0: return 0
  return 1 + await depth(n - 1)

async fn main():
  print(await depth(20000))

// expect usually: 20000
