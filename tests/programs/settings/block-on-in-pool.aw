// Tokio refuses block_on only on the runtime's own threads.
async fn fetch():
  await sleep(1)
  return "page"

async fn main():
  print(try await spawn_blocking(fn(): block_on(fetch())) catch e -> "refused")

// expect tokio, tokio-current-thread, smol, csharp: page
// expect asyncio: refused
