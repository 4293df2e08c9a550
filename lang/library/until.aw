// After .NET's Task.WaitAsync(token). It is a plain function, so that the task that it starts
// belongs to its caller's scope.
fn until(token, op):
  _require("operation", op)
  return result_until(token, spawn op)

async fn result_until(token, task):
  if not _is_done(task):
    ended = event()
    _watch(task, fn(ending): ended.set(), false)
    await ended.wait(token)
  return await task
