fn named(): print("named")
async fn later(): return "async"

async fn main():
  resolve, p = promise()
  resolve([1])
  await p.then(fn(): print("written"))
  await p.then(named)
  print(await p.then(later))
  await p.then(fn(v, suffix = "!"): print(v + suffix))
  print(try p.then(fn(a, b): a) catch e -> e)

// expect: written named async "[1]!" "then passes one argument, but fn takes 2"
