// JavaScript and C# cannot cancel a task. They pass it a token, which it chooses to heed.
async fn heeds(stop):
  try:
    await sleep(3, stop)
    print("heeds: finished")
  catch e:
    print("heeds: " + e)

async fn ignores(stop):
  await sleep(3)
  print("ignores: finished")

async fn main():
  stop = token()
  a = spawn heeds(stop); b = spawn ignores(stop)
  await sleep(1)
  stop.cancel()
  await a; await b

// A token is only a library, so it works alike everywhere.
// expect: "heeds: cancelled" "ignores: finished"
