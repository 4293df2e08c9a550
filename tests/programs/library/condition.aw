stock = 0

async fn buy(c):
  async with c:
    await c.wait_for(fn(): stock > 0)
    stock -= 1
    print("bought")

async fn main():
  c = condition()
  a = spawn buy(c); b = spawn buy(c)
  await sleep(1)
  async with c:
    stock = 1
    c.notify_all()
  await sleep(1)
  print("restock")
  async with c:
    stock = 1
    c.notify()
  await a; await b
  print(try c.notify() catch e -> e)

// expect: bought restock bought "cannot notify on a condition that is not acquired"
