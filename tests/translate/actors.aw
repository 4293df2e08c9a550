// An actor's function may be entered again while it awaits.
refreshes = 0

async fn refresh(isolated session):
  refreshes += 1
  mine = refreshes
  nap = spawn sleep(1)
  await nap
  return mine

async fn main():
  session = actor()
  a, b = await join(refresh(session), refresh(session))
  print(a + b, refreshes)
