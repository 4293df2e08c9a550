// An actor runs one function at a time, but lets another in at each await.
current = none
refreshes = 0

async fn valid_token(isolated session):
  if current: return current
  refreshes += 1
  mine = "token" + refreshes
  await sleep(1)
  current = mine
  return mine

async fn main():
  session = actor()
  a, b = await join(valid_token(session), valid_token(session))
  print("same token", a == b)
  print("refreshes", refreshes)

// No update of `refreshes` is ever lost, yet both calls find no token.
// expect: "same token false" "refreshes 2"
