// With one worker, a child can overtake the entry only if the entry has a thread of its own.
async fn child():
  print("child")

async fn main():
  t = spawn child()
  n = 0
  while n < 200000: n += 1
  print("main")
  await t

// expect smol: main child | child main
// expect smol entry-thread=shared: main child
