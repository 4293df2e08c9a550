// No run is unlucky for ever.
async fn main():
  while choose(true, false): await sleep(1)
  while choose(true, false): pass
  print("done")

// expect: done
// expect no endless run
