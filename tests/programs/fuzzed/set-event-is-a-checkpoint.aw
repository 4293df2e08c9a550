// In Trio a wait for an event that is set gives way, and notices a cancellation that comes meanwhile.
async fn pass_through(done):
  await done.wait()
  print("passed")

async fn stop(task): cancel task

async fn main():
  done = event(); done.set()
  task = spawn pass_through(done)
  spawn stop(task)

// expect trio: (nothing)
