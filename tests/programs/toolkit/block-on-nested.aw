async fn answer(): return 42

async fn nested():
  return try block_on(answer()) catch e -> e

fn main():
  print(block_on(answer()))
  print(block_on(nested()))

// expect csharp, smol: 42 42
// expect others: 42 "block_on cannot be called inside a task; write `await` instead"
