async fn fail_late():
  try: await sleep(2)
  finally: throw "late"

async fn work():
  try:
    scope:
      spawn fail_late()
      await sleep(2)
  catch* Error as e: print(e.errors)
  print("goes on")

async fn main():
  await timeout(1, work())

// expect trio: "[\"late\"]"
// expect asyncio: "[\"late\"]" "goes on"
