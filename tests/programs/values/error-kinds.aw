error Network
error Refused(Network)

fn sort(error):
  try:
    throw error
  catch Refused as e:
    print("refused", e.kind, e.message)
  catch Network:
    print("network")
  catch Error as e:
    print("other", e.kind, e)
  catch e:
    print("cancellation", e)

fn main():
  for e in [Refused("no"), Network(), Timeout(5), "text", Cancelled("stop")]: sort(e)
  try:
    try: throw Network("outer")
    catch Refused: print("wrong")
    finally: print("finally")
  catch Network as e: print(e)
  print(try sort(1 / 0) catch Error as e -> e.message)
  print(Refused("a") == Refused("a"), Refused("a") == Network("a"), Refused("a") == "a")
  throw Refused("the end")

// expect: "refused Refused no" network "other Timeout 5" "other Error text" "cancellation stop" finally outer "division by zero" "true false true" [error: the end]
