// The scope's only task ended long ago. Does leaving the scope let another task run?
async fn say(word):
  print(word)

async fn owner():
  spawn say("child")
  await sleep(1)
  detach say("other")

async fn main():
  await owner()
  print("main")

// expect trio: child other main | child main other
// expect trio scope-exit=prompt: child main other
