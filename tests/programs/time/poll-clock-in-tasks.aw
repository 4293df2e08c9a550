// Loops that watch the clock end in order, and a timer fires between them.
async fn busy(name, d):
  start = now()
  while now() - start < d: await yield_now()
  print(name)
async fn s():
  await sleep(0.15); print("s")
async fn main():
  a = spawn busy("a", 0.2); b = spawn busy("b", 0.1); c = spawn s()
  await a; await b; await c

// expect js: b a s
// expect others: b s a
// expect no endless run
