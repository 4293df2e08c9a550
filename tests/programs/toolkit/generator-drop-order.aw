// Generators that are dropped together clean up as variables go, last first, and as items do.
async fn named(name):
  defer print(name)
  yield 1

async fn outer():
  inner = named("inner")
  await inner.next()
  defer print("outer")
  yield 1

async fn variables():
  a = named("a"); await a.next()
  b = outer(); await b.next()
  c = named("c"); await c.next()

async fn items():
  streams = [named("x"), named("y")]
  await streams[0].next(); await streams[1].next()

async fn main():
  await variables()
  await items()
  print("end")

// expect tokio, smol: c outer inner a x y end
// A Python list lets go of its last item first.
// expect asyncio: end c outer a y x inner
