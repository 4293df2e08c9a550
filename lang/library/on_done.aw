// After asyncio's Future.add_done_callback.
fn on_done(op, f):
  _require("operation", op)
  _require("callback", f)
  task = op
  if not _is_promise(op): task = spawn op
  _watch(task, f, true)
