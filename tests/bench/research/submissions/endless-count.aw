async fn main():
  n = 0
  while true: n += 1
