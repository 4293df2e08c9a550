// Two tasks that never await overlap only if there are two threads to run them.
async fn crunch(tag):
  print(tag + "-starts")
  n = 0
  while n < 100000: n += 1
  print(tag + "-ends")

async fn main():
  a = spawn crunch("a")
  b = spawn crunch("b")
  await a
  await b

// expect tokio: a-starts a-ends b-starts b-ends | a-starts b-starts a-ends b-ends | a-starts b-starts b-ends a-ends | b-starts a-starts a-ends b-ends | b-starts a-starts b-ends a-ends | b-starts b-ends a-starts a-ends
// expect tokio workers=1: a-starts a-ends b-starts b-ends | b-starts b-ends a-starts a-ends
