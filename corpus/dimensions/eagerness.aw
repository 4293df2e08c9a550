// Eagerness: does calling an async function start it?
async fn greet():
  print("hello")

async fn main():
  greeting = greet()
  print("called")
  await sleep(1)
  print("slept")
  await greeting

// Eager: the body starts inside the call.
// expect js, csharp: hello called slept
// Semi-eager: the call queues a task, which races with the caller.
// expect swift: called hello slept | hello called slept
// Lazy: nothing happens until the await.
// expect others: called slept hello
