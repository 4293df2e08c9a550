// A blocked Tokio worker holds both the task that it woke last and one that has yielded on it.
async fn woken(): print("woken")

async fn blocker():
  spawn woken()
  block(1)
  print("blocker")

async fn yielder():
  spawn blocker()
  await yield_now()

async fn main(): await spawn yielder()

// expect tokio may: blocker woken
