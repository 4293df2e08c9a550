async fn main():
  print("hello")
