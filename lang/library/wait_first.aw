// After asyncio.wait with FIRST_COMPLETED. It is a plain function, so that the tasks that it starts
// belong to its caller's scope.
fn wait_first(ops):
  _require("list", ops)
  tasks = []
  for op in ops:
    _require("operation", op)
    tasks.append(spawn op)
  if not tasks: throw "wait_first needs at least one operand, but its list is empty"
  return first_to_end(tasks)

async fn first_to_end(tasks):
  ended = event()
  for task in tasks:
    if _is_done(task) and not _is_watched(task): ended.set()
    else: _watch(task, fn(ending): ended.set(), false)
  await ended.wait()

  done, unfinished = [], []
  for task in tasks:
    if _is_done(task): done.append(task)
    else: unfinished.append(task)
  return [done, unfinished]
