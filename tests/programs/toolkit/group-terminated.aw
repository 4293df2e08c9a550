// The tasks of a terminated task's group stop with no clean-up.
async fn member():
  defer print("cleaned up")
  await sleep(10)

async fn owner():
  scope:
    spawn member(); spawn member()
    await sleep(10)

async fn main():
  spawn owner()
  await sleep(1)

// expect tokio extent=dynamic destruction=terminated: (nothing)
