async fn bomb():
  a = spawn bomb(); b = spawn bomb()
  await a; await b
async fn main():
  await bomb()
