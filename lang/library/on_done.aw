// After asyncio's Future.add_done_callback. The callback's task starts at once, so that it takes
// its place among the waiters now, but it never calls back at once.
fn on_done(op, f):
  _require("operation", op)
  _require("callback", f)
  task = op
  if not _is_promise(op): task = spawn op

  // At exit the callback's task may be cancelled while the other still runs.
  fn report(ending):
    if _is_done(task): f(ending)

  _start(_settle(task, report), not _is_done(task))
