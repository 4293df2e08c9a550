// Smol's timers are ordered by when they were made, and not by when they were first polled.
async fn wait(nap, word):
  await nap
  print(word)

async fn both():
  older, newer = sleep(1), sleep(1)
  a = spawn wait(newer, "newer")
  b = spawn wait(older, "older")
  await a; await b

async fn main():
  await spawn both()

// expect smol: older newer
