async fn main():
  n = 0
  while true:
    print(n); n += 1
