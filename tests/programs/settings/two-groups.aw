// Two kinds of group in one program: one waits for its tasks, and the other cancels them.
async fn slow(word):
  await sleep(1)
  print(word)
async fn main():
  scope(group_exit="wait"):
    spawn slow("waited")
  scope(group_exit="abort", group_failure="keep") as g:
    g.spawn(slow("aborted"))
  print("end")
  await sleep(2)

// expect asyncio, trio, swift, tokio, smol: waited end
