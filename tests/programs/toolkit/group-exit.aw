async fn work(name):
  defer print("end-" + name)
  await sleep(2)
  print("done-" + name)

async fn leave(how):
  scope:
    spawn work(how)
    await sleep(1)
    if how == "throw": throw "oops"
    return how

async fn main():
  for how in ["return", "throw"]:
    result = try await leave(how) catch e -> e
    await sleep(0.5)
    print(result, now())

// expect asyncio, trio, swift: done-return end-return "return 2.5" end-throw "oops 4.0"
// expect js, csharp: done-return end-return "return 2.5" done-throw end-throw "oops 5.0"
// expect others: end-return "return 1.5" end-throw "oops 3.0"
