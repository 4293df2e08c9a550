async fn value(v, delay):
  await sleep(delay)
  return v

async fn fail():
  await sleep(1)
  throw "boom"

async fn main():
  print(await value(1, 1) + await value(2, 0.5))
  f = async fn(): await value("anonymous", 1)
  print(await f())
  print(try await fail() catch e -> e)

// expect: 3 anonymous boom
