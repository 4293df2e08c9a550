error A
error B

async fn fail(error, seconds):
  try: await sleep(seconds)
  finally: throw error

async fn both():
  scope:
    spawn fail(A("a"), 1)
    spawn fail(B("b"), 2)

async fn main():
  try: await both()
  catch A: print("wrong")
  catch ErrorGroup as g: print(g.kind, g, g.errors)

  try: await both()
  catch e: print(e.kind)

  try:
    try: await both()
    catch* B as g: print("took", g.errors)
  catch ErrorGroup as g: print("rest", g.errors)

  try:
    try: await both()
    catch* A: throw "new"
    catch* B: print("b too")
  catch Error as e: print(e.kind, e)

  try: throw A("bare")
  catch* A as g: print(g.errors)

  try:
    scope: throw B("own")
  catch ErrorGroup as g: print(g.errors)

  try: await timeout(5, fail(A("timed"), 1))
  catch A as e: print(e)
  await both()

// expect asyncio, trio: "ErrorGroup a [\"a\", \"b\"]" A "took [\"b\"]" "rest [\"a\"]" "b too" "Error new" "[\"bare\"]" "[\"own\"]" timed [error: a]
