// A failed join leaves its other operands in their order.
async fn wait(name):
  defer print(name)
  await sleep(1)

async fn fail(): throw "failed"

async fn main():
  print(try await join(wait("a"), wait("b"), fail()) catch e -> e)
  await sleep(2)
  print(await join(wait("c"), wait("d"), wait("e")))
