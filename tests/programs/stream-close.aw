// Either end of a pipe reads and writes. An end closes by hand, or with its last reference.
async fn attempt(op):
  print(try await op() catch e -> e)

async fn main():
  a, b = pipe()
  await a.write("x\r\n\ny")
  await b.write("z")
  print(await a.read(5))
  drop(a)
  for i in range(4): print([await b.read_line()])
  await attempt(async fn(): await b.write("late"))
  b.close(); b.close()
  await attempt(async fn(): await b.read(1))

// expect: z "[\"x\"]" "[\"\"]" "[\"y\"]" "[none]" "cannot write: the other end is closed" "cannot read: it is closed"
