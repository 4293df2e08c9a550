// The exit cancels the task, and so the future that it awaits. It does not wait for the timer.
async fn wait_for_alarm():
  await after(1, fn(): print("alarm"))

async fn main():
  task = spawn wait_for_alarm()
  print("end")

// expect asyncio: end
