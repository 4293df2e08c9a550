// A task that stays cancelled goes on to a yield, and to a task that is not its own.
async fn other():
  await sleep(1)

async fn stubborn():
  try await sleep(5) catch e -> print("sleep-threw")
  try await yield_now() catch e -> print("yield-threw")
  t = detach other()
  try await t catch e -> print("await-threw")

async fn main():
  t = spawn stubborn()
  await sleep(1)
  cancel t
  await sleep(2)

// expect swift: sleep-threw
// expect trio: sleep-threw yield-threw await-threw
// expect swift cancel-at-await=notices cancel-after-wait=notices: sleep-threw yield-threw await-threw
