async fn pick(): return choose(0, 1)

async fn main():
  a = spawn pick(); b = spawn pick()
  print(await a, await b)

// expect: "0 0" | "0 1" | "1 0" | "1 1"
