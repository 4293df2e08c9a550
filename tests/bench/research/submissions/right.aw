async fn deposit(amount):
  await yield_now()
  return amount
async fn main():
  a = spawn deposit(10); b = spawn deposit(20)
  print(await a + await b)
