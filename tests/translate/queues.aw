// A queue with task_done and join.
async fn work(jobs):
  for i in range(3):
    job = await jobs.get()
    await sleep(1)
    print(job, jobs.size(), jobs.full())
    jobs.task_done()

async fn main():
  jobs = queue(1)
  worker_task = spawn work(jobs)
  for job in ["a", "b", "c"]: await jobs.put(job)
  await jobs.join()
  print(jobs.empty(), try jobs.get_nowait() catch e -> e, try jobs.task_done() catch e -> e)
  jobs.put_nowait(1)
  print(try jobs.put_nowait(2) catch e -> e)
