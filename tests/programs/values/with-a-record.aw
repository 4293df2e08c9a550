async fn main():
  door = {acquire = async fn(): print("in"), release = fn(): print("out")}
  for lock in [door, mutex()]:
    try:
      async with lock: throw "boom"
    catch e: print(e)

// expect: in out boom boom
