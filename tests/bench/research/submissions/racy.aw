balance = 0
async fn deposit(amount):
  await yield_now()
  balance += amount
async fn main():
  a = spawn deposit(10); b = spawn deposit(20)
  await a; await b
  print(balance)
