// Plain code inside a task waits for an async call.
async fn title():
  await sleep(1)
  return "news"

fn click(): print(try block_on(title()) catch e -> e)

async fn main(): click()
