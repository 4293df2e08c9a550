// Calls `f` with the task's ending. The watcher starts at once, so that it takes its place among
// the waiters now, but it never calls back at once. A continuation is always queued, where another
// waiter may run inside the task that ends.
fn _watch(task, f, is_continuation):
  // At exit the watcher may be cancelled while the other task still runs.
  fn report(ending):
    if _is_done(task): f(ending)

  _start(_settle(task, report), not _is_done(task), is_continuation)
