// ThreadPoolExecutor, as far as `loop.run_in_executor` uses it. Its threads are the blocking pool's.

concurrent____name__ = "concurrent"
concurrent__futures____name__ = "concurrent.futures"

concurrent__futures__ThreadPoolExecutor = py_class("concurrent.futures.thread", "ThreadPoolExecutor", _members("ThreadPoolExecutor"), OBJECT)

// `jobs` wait for a thread, each as `[work, future]`.
fn ThreadPoolExecutor____new__(cls, max_workers = none, thread_name_prefix = ""):
  if max_workers != none and not _is(max_workers, "int"): _refuse("such a number of workers")
  if max_workers != none and max_workers <= 0:
    throw py_error(builtins__ValueError, "max_workers must be greater than 0")
  return {threads = 0, cls = cls, most = max_workers or 32, jobs = [], unfinished = 0, is_shut_down = false}

fn ThreadPoolExecutor___submit(self, work):
  if self.is_shut_down: throw py_error(builtins__RuntimeError, "cannot schedule new futures after shutdown")
  future_ = new_future()
  self.jobs.append([work, future_])
  self.unfinished += 1
  if self.threads < self.most:
    self.threads += 1
    spawn_blocking(fn(): work_through_jobs(self))
  return future_

// A job whose future has been cancelled does not start.
fn work_through_jobs(self):
  while self.jobs:
    work, future_ = self.jobs.pop(0)
    result, failure = none, none
    try: result = _state(future_) == "pending" and work()
    catch raw: failure = raw
    self.unfinished -= 1
    if failure: _reject(future_, failure)
    else: _fulfil(future_, result)
  self.threads -= 1

fn ThreadPoolExecutor__shutdown(self, wait = true):
  if self.unfinished > 0 and py_truth(wait): _refuse("shutting down an executor that is still working")
  self.is_shut_down = true

fn ThreadPoolExecutor____enter__(self): return self

fn ThreadPoolExecutor____exit__(self, kind, exception, traceback): ThreadPoolExecutor__shutdown(self)
