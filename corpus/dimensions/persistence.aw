// Persistence: after a task has caught its cancellation, can it wait again?
async fn session():
  try:
    await sleep(5)
  catch e:
    print("interrupted")
  try:
    await sleep(1)
    print("goodbye")
  catch e:
    print("refused")

async fn main():
  task = spawn session()
  await sleep(1)
  cancel task
  await sleep(2)

// Transient: the cancellation is thrown once, and then forgotten.
// expect asyncio: interrupted goodbye
// expect swift persistence=transient: interrupted goodbye
// Persistent: the task stays cancelled, and its next wait fails too.
// expect trio, swift: interrupted refused
// An unaware task never gets the chance.
// expect tokio, smol: (nothing)
