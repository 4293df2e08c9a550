// Errors with kinds, caught by kind and passed around as values.
error Refused
error Busy(Refused)

fn attempt(error):
  try:
    throw error
  catch Busy as e:
    return "busy " + e
  catch Refused as e:
    return e.kind + " " + e.message
  catch e:
    return e.kind

async fn main():
  for error in [Busy("now"), Refused("no"), Timeout("late"), "plain"]: print(attempt(error))
  try:
    try: throw Busy("again")
    catch Timeout: print("wrong")
    finally: print("finally")
  catch Error as e:
    print([e], e == "again", "gain" in e, len(e))
  stop = token()
  stop.cancel()
  print(try (try stop.check() catch Error -> "wrong") catch Cancelled as e -> e.kind)
  print(try await fail_after(1, sleep(2)) catch Timeout as e -> e, await fail_after(2, sleep(1)))
