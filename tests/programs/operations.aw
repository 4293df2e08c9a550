// An op is a call in place, a coroutine or an async function; the caller evaluates the arguments.
fn argument():
  print("argument")
  return "call"

async fn later(word, delay):
  await sleep(delay)
  print(word)

async fn main():
  a = spawn later(argument(), 1)
  print("spawned")
  made = later("coroutine", 2)
  b = spawn made
  c = spawn (async fn(): await later("function", 3))
  await a; await b; await c

// expect: argument spawned call coroutine function
