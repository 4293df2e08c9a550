// The timer may be set late in the loop, or early enough to cut it short.
done = false
async fn finish():
  await yield_now(); await sleep(0.001); done = true
async fn main():
  t = spawn finish()
  for i in range(4000):
    if done: break
  print(done)

// expect csharp, swift, tokio, smol may: true | false
