// An error between acquire and release loses a permit. `async with` would have given it back.
slots = semaphore(1)

async fn upload(name):
  await slots.acquire()
  if name == "broken": throw "no such file"
  print("uploaded", name)
  slots.release()

async fn main():
  try await upload("broken") catch e -> print(e)
  await upload("photo")

// expect: "no such file" [deadlock]
