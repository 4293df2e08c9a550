async fn main():
  while true: pass
