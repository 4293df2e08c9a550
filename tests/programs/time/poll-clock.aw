// The clock moves while a loop watches it.
fn main():
  while now() < 1: pass
  print("done", now())

// expect: "done 1.0"
// expect no endless run
