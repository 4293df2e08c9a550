// asyncio's tasks. The reader passes a call that is written as an argument of these functions as an
// op: a coroutine that has not started, under any profile.

TASK_MEMBERS = _members("Task")
asyncio__Task = py_class("_asyncio", "Task", TASK_MEMBERS, asyncio__Future)

// Tasks are numbered only if the program can see their names, since a count tells states apart.
// `starting` is the note of a task that may run before its spawn has returned. `is_eager` is set
// while the loop has the eager task factory.
TASKS = {count = 0, starting = none, is_eager = false}

fn new_task_note(name):
  note = new_note(asyncio__Task)
  if name != none:
    note.name = py_str(name)
  elif "get_name" in TASK_MEMBERS:
    TASKS.count += 1
    note.name = "Task-" + TASKS.count
  return note

// These two go around the spawn of a task.
fn announce_task(name):
  if "get_name" in TASK_MEMBERS and TASKS.starting: running_task()
  note = new_task_note(name)
  if "get_name" in TASK_MEMBERS: TASKS.starting = note
  return note

fn register_task(task, note):
  if "get_name" in TASK_MEMBERS: TASKS.starting = none
  _set_note(task, note)
  return task

fn check_coroutine(coro):
  if not _is(coro, "coroutine") and not (_is(coro, "task") and _same(async_type(coro), COROUTINE)):
    check_early_task(coro)

// Where a call starts a task, that may have asked for its own Task already.
fn check_early_task(coro):
  if not (_is(coro, "task") and _note(coro).message == "unclaimed"):
    throw py_error(builtins__TypeError, "a coroutine was expected, got " + py_repr(coro))

fn start_task(coro, name, eager_start = none):
  check_coroutine(coro)
  coro = unless_used(coro)
  if eager_start or (eager_start == none and TASKS.is_eager): return TASK_MEMBERS["eager_start"](coro, name)
  note = announce_task(name)
  return register_task(spawn coro, note)

// The reader mentions this member if the program asks for eager tasks.
fn Task__eager_start(coro, name):
  if not LOOPS.running or not _is(coro, "coroutine"): _refuse("starting this task eagerly")
  return _start_now(coro, new_task_note(name))

fn asyncio__create_task(coro, name = none, eager_start = none):
  asyncio__get_running_loop()
  return start_task(coro, name, eager_start)

fn Task____new__(cls, coro, loop = none, name = none, eager_start = false):
  if not loop: asyncio__get_event_loop()
  return start_task(coro, name, eager_start)

async fn wrap_awaitable(awaitable): return py_await(awaitable)

// The awaitable as a coroutine, task or promise.
fn as_op(awaitable):
  if _is(awaitable, "coroutine task promise"): return unless_used(awaitable)
  if not py_is_awaitable(awaitable):
    throw py_error(builtins__TypeError, "An asyncio.Future, a coroutine or an awaitable is required")
  return _op(wrap_awaitable(awaitable))

fn asyncio__ensure_future(coro_or_future, loop = none):
  if asyncio__isfuture(coro_or_future): return coro_or_future
  op = as_op(coro_or_future)
  if not loop: asyncio__get_event_loop()
  return start_task(op, none)

// An operand of a join, shield or timeout. On a loop of callbacks these make a task of a coroutine,
// so this makes it first, and it is a Task like any other. Elsewhere the construct decides.
fn as_operand(awaitable):
  op = as_op(awaitable)
  if not _is(op, "coroutine") or not _joins_by_callback(): return op
  if TASKS.is_eager: return TASK_MEMBERS["eager_start"](op, none)
  note = announce_task(none)
  return register_task(detach op, note)

fn asyncio__current_task(loop = none):
  if not loop: asyncio__get_running_loop()
  return running_task()

fn running_task():
  task = _task()
  if task and not _note(task): _set_note(task, TASKS.starting or unclaimed_note())
  return task

fn unclaimed_note():
  note = new_task_note(none)
  note.message = "unclaimed"
  return note

fn unfinished_tasks():
  tasks = []
  for task in _noted_tasks():
    if _same(_note(task).cls, asyncio__Task): tasks.append(task)
  return tasks

fn asyncio__all_tasks(loop = none):
  if not loop: asyncio__get_running_loop()
  return py_set(unfinished_tasks())

fn Task__get_name(self): return _note(self).name

fn Task__set_name(self, value): _note(self).name = py_str(value)

fn Task__cancelling(self): return _cancel_requests(self)

fn Task__uncancel(self):
  _uncancel(self)
  return _cancel_requests(self)

// Functions whose names begin with `await_` are what the reader calls where the program awaits the
// asyncio function in place. They wait in the caller's own stack, so no profile makes a task of them.

fn await_sleep(delay, result = none):
  await sleep(seconds_of(delay))
  return result

async fn asyncio__sleep(delay, result = none): return await_sleep(delay, result)

async fn asyncio__to_thread(func, rest, keywords = none):
  return await spawn_blocking(fn(): py_call(func, rest, keywords))
