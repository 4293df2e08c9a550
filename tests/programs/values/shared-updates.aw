// Threads can lose an update to a map's value or a record's field, as to a list's item.
async fn add(m, r):
  m["n"] += 1
  r.n += 1

async fn main():
  m, r = {"n": 0}, {n = 0}
  a = spawn add(m, r); b = spawn add(m, r)
  await a; await b
  print(m["n"], r.n)

// expect asyncio, js: "2 2"
// expect tokio: "1 1" | "1 2" | "2 1" | "2 2"
