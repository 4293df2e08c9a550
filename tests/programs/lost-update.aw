// With several workers, `+=` on shared data is a read and then a write.
count = 0

async fn add():
  await yield_now()
  count += 1

async fn main():
  a = spawn add(); b = spawn add()
  await a; await b
  print(count)

// expect csharp, swift, tokio: 2 | 1
// expect asyncio, trio, js, smol: 2
