async fn turns(word):
  print(word + 1)
  await yield_now()
  print(word + 2)

async fn main():
  a = spawn turns("a"); b = spawn turns("b")
  await a; await b

// expect asyncio, js, smol usually: a1 b1 a2 b2
// expect asyncio, js: a1 b1 a2 b2
// expect never: ... a2 ... a1 ... | ... b2 ... b1 ...
