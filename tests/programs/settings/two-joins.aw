// Two kinds of join in one program, as with Promise.all and Promise.allSettled.
async fn fail(): throw "no"
async fn slow(word):
  await sleep(1)
  print(word)
async fn main():
  try await join(fail(), slow("first"), join="wait-all") catch e -> print("caught")
  later = spawn join(fail(), slow("second"), join="rethrow")
  try await later catch e -> print("caught")
  await sleep(2)

// expect asyncio, js, csharp, tokio: first caught caught second
