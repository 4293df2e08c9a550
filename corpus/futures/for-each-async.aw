// forEach drops what its callback returns, so nothing waits for the mail or catches its error.
fn for_each(items, callback):
  for i in range(len(items)): callback(items[i], i)

async fn main():
  sent = 0
  async fn mail(name, i):
    await sleep(i + 1)
    if name == "y": throw "bounced"
    sent += 1
    print("sent", name)
  try: for_each(["x", "y", "z"], mail)
  catch e: print("caught", e)
  print("total", sent)

// expect node: "total 0" "sent x" [error: bounced]
// expect js: "total 0" "sent x" "sent z"
// expect asyncio, trio, tokio, smol: "total 0"
