// A click handler waits with C#'s .Result, for a task that needs the same thread to go on.
async fn title():
  print("fetching")
  await sleep(1)
  return "news"

fn click():
  print("title", block_on(title()))

async fn main():
  click()

// expect csharp-ui: fetching [deadlock]
// On the thread pool, another thread finishes the task. Smol polls it on the blocked thread.
// expect csharp, smol: fetching "title news"
