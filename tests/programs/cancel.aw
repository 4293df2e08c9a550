async fn sleeper():
  await sleep(5)
  print("unreached")

async fn quick(): return "finished"

async fn main():
  a = spawn sleeper(); b = spawn sleeper(); c = spawn sleeper(); d = spawn quick()
  await sleep(1)
  cancel a; b.cancel(); cancel(c); cancel d
  for t in [a, b, c, d]:
    print(try await t catch e -> e)

// expect js, csharp: (nothing) [unsupported]
// expect others: cancelled cancelled cancelled finished
