async fn work():
  try:
    await sleep(5)
  catch Error:
    print("wrong")
  catch Cancelled as e:
    print(e.kind, "x" + e, e + "x", e == "cancelled", "can" in e, len(e), e[0], [e], e < "d")
    for letter in e: last = letter
    print(last, e in ["cancelled"], e in "was cancelled")
    throw e

async fn main():
  t = spawn work()
  await sleep(1)
  cancel t
  try: await t
  catch Cancelled: print("task")
  stop = token(); stop.cancel()
  try: stop.check()
  catch Cancelled: print("token")
  try: throw "old"
  catch Error: print(Error)

// expect asyncio, trio, swift: "Cancelled xcancelled cancelledx true true 9 c [\"cancelled\"] true" "d true true" task token old
// expect tokio: task token old
