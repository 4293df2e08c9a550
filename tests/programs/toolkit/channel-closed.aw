async fn main():
  tx, rx = channel(2)
  await tx.send(none); await tx.send("kept")
  late = spawn tx.send("late")
  await sleep(1)
  print(await timeout(1, tx.send("timed out"), "full"))
  other, gone = channel(1)
  drop(gone)
  print(try await other.send(1) catch e -> e)
  async for item in rx:
    print(item)
    if item == "late": tx.close()
  print(try await tx.send(1) catch e -> e)

// expect js, csharp: full "the channel is closed" none kept late "timed out" "the channel is closed"
// expect swift: none none none kept late "timed out" none
// expect others: full "the channel is closed" none kept late "the channel is closed"
