// WhenAll of tasks with results rethrows the first listed error, and of those without, the earliest.
async fn fail(seconds, error):
  await sleep(seconds)
  throw error

async fn main():
  print(try await join(fail(2, "listed"), fail(1, "earliest")) catch e -> e)

// expect csharp: listed
// expect csharp join=wait-all-earliest: earliest
