error ApiError

async fn call(name, delay, bad):
  try:
    await sleep(delay)
    if bad: throw "refused"
    print(name, "ok")
  catch e:
    throw ApiError(f"{name}: {e}")

async fn main():
  try:
    scope:
      spawn call("a", 1, true)
      spawn call("b", 3, false)
      spawn call("c", 3, false)
  catch* ApiError as errors:
    for e in errors.errors: print("logged", e)

// expect asyncio may: "logged a: refused" "logged b: cancelled" "logged c: cancelled"
// expect asyncio, trio: "logged a: refused" "logged b: cancelled" "logged c: cancelled" | "logged a: refused" "logged c: cancelled" "logged b: cancelled"
