// The variables are the loop's own: `k` is no global here, and each closure has its copy.
k = "global"
item = "kept"

async fn pairs():
  yield [1, 2]

async fn main():
  shows = []
  for k, v in {"a": [[1, 2]], "b": []}.items():
    shows.append(fn(): k + v)
    for x, y in v: print(k, x + y)
  for show in shows: print(show())
  async for a, b in pairs(): print(a, b)
  try:
    for a, b in [[1, 2, 3]]: pass
  catch e: print(e)
  report()

fn report(): print(k, item)

// expect: "a 3" "a[[1, 2]]" "b[]" "1 2" "cannot unpack a list of 3 into 2 names" "global kept"
