// Trio's run, sleeps, nurseries and cancel scopes. A nursery is the machine's `scope` block. The
// block of a cancel scope is an async closure, which runs under the machine's timeout and shield.

trio____name__ = "trio"
trio__lowlevel____name__ = "trio.lowlevel"
trio__to_thread____name__ = "trio.to_thread"

trio__Cancelled = py_class("trio", "Cancelled", _members("TrioCancelled"), builtins__BaseException)
trio__TooSlowError = py_exception_class("trio", "TooSlowError", builtins__Exception)
trio__WouldBlock = py_exception_class("trio", "WouldBlock", builtins__Exception)

// Its text says which scope or task was the cause.
fn TrioCancelled____str__(self): _refuse("the text of a trio.Cancelled")

fn TrioCancelled____repr__(self): _refuse("the text of a trio.Cancelled")

TRIO = {is_running = false}

fn use_trio():
  RUNTIME.cancelled, RUNTIME.group_message = trio__Cancelled, "Exceptions from Trio nursery"

fn trio_coroutine(async_fn, arguments, keywords = none):
  if _is(async_fn, "coroutine"):
    exception = py_exception(builtins__TypeError, [async_fn]) // its text has the coroutine's address
    exception.text = "TypeError: Trio was expecting an async function, but instead it got a coroutine object"
    throw exception
  if not py_is_callable(async_fn): _refuse("giving Trio a " + py_type_name(async_fn) + " for an async function")
  op = _op(_apply(py_bind(async_fn, arguments, keywords)))
  if not _is(op, "coroutine task"): _refuse("giving Trio a function that is not async")
  return op

fn trio__run(async_fn, rest):
  if TRIO.is_running: _refuse("trio.run() inside trio.run()")
  TRIO.is_running = true
  defer TRIO.is_running = false
  coroutine = trio_coroutine(async_fn, rest)
  name_trio_task(_strand(), async_fn, none)
  return _run(coroutine)

TRIO_TASK = py_class("trio.lowlevel", "Task", _members("TrioTask"), OBJECT)

fn name_trio_task(task, async_fn, name): _set_note(task, {name = name, cls = TRIO_TASK, async_fn = async_fn})

fn trio__lowlevel__current_task():
  task = _task()
  if not task or not _note(task): _refuse("current_task() here")
  return task

fn TrioTask__name(owner):
  note = _note(owner)
  if _is(note.name, "string"): return note.name
  if note.name != none or not py_is(note.async_fn, FUNCTION): _refuse("the name of this task")
  return "__main__." + note.async_fn.qualified_name

fn trio__current_time():
  if not TRIO.is_running: throw py_error(builtins__RuntimeError, "must be called from async context")
  return py_instant(now(), "trio")

fn trio_seconds(seconds):
  seconds = seconds_of(seconds)
  if seconds < 0: throw py_error(builtins__ValueError, "`seconds` must be non-negative")
  return seconds

fn await_trio_sleep(seconds): await sleep(trio_seconds(seconds))

async fn trio__sleep(seconds): await_trio_sleep(seconds)

async fn trio__sleep_until(deadline): await sleep(deadline_of(deadline, "trio") - now())

async fn trio__sleep_forever(): await never()

fn await_checkpoint(): await yield_now()

async fn trio__lowlevel__checkpoint(): await yield_now()

async fn trio__lowlevel__checkpoint_if_cancelled():
  if is_cancelled(): await yield_now()

async fn trio__lowlevel__cancel_shielded_checkpoint(): await shield(yield_now())

async fn trio__to_thread__run_sync(sync_fn, rest):
  return await spawn_blocking(fn(): py_call(sync_fn, rest))

trio__CancelScope = py_class("trio", "CancelScope", _members("CancelScope"), OBJECT)

// `deadline` may instead be a `delay`, until the scope is entered. `block` is the strand of its
// block while that runs, or `group` that of its nursery. `fails` is for fail_after().
fn new_cancel_scope(deadline, delay, shield_, fails = false):
  return {state = "created", cls = trio__CancelScope, deadline = deadline, delay = delay,
          is_shield = py_truth(shield_), fails = fails, is_cancelled = false, has_caught = false,
          block = none, group = none}

fn CancelScope____new__(cls, deadline = none, relative_deadline = none, shield_ = false):
  if deadline != none and relative_deadline != none: _refuse("a CancelScope with two deadlines")
  if relative_deadline != none: return new_cancel_scope(none, trio_seconds(relative_deadline), shield_)
  if deadline == none: deadline = _float("inf")
  return new_cancel_scope(deadline_of(deadline, "trio"), none, shield_)

fn trio__move_on_after(seconds, shield_ = false): return new_cancel_scope(none, trio_seconds(seconds), shield_)

fn trio__move_on_at(deadline, shield_ = false): return new_cancel_scope(deadline_of(deadline, "trio"), none, shield_)

fn trio__fail_after(seconds, shield_ = false):
  return new_cancel_scope(none, trio_seconds(seconds), shield_, true)

fn trio__fail_at(deadline, shield_ = false): return new_cancel_scope(deadline_of(deadline, "trio"), none, shield_, true)

fn CancelScope____enter__(self): _refuse("a cancel scope in this form of `with`")

fn CancelScope____exit__(self, kind, exception, traceback): _refuse("a cancel scope in this form of `with`")

// `with SCOPE:`. If the program can reach the scope, it may cancel it or move its deadline.
fn run_in_cancel_scope(self, block, is_reachable):
  if self.state != "created":
    throw py_error(builtins__RuntimeError, "Each CancelScope may only be used for a single 'with' block")
  seconds = self.delay
  if seconds == none: seconds = self.deadline - now()
  elif is_reachable: self.deadline = now() + seconds
  if self.is_cancelled: seconds = 0
  self.state = "active"

  async fn scoped_block():
    self.block = _strand()
    defer leave_cancel_scope(self)
    await block()

  op = is_reachable and scoped_block or block
  try:
    if not self.is_shield: result = await timeout(seconds, op, pending)
    elif is_reachable or seconds < _float("inf"): result = await shield(timeout(seconds, op, pending))
    else: result = await shield(op)
  catch raw:
    if _is(raw, "error") or (is_cancelled() and not self.is_shield): throw raw
    rest = without_cancelled(raw)
    self.has_caught = not _same(rest, raw)
    throw rest
  self.has_caught = _same(result, pending)
  if self.has_caught and self.fails: throw py_error(trio__TooSlowError)

// A nursery that fails inside a cancelled scope has a Cancelled among its errors, and that scope
// takes it out again. This gives the exception itself if it has none.
fn without_cancelled(exception):
  if not _same(exception.cls, builtins__BaseExceptionGroup): return exception
  kept, has_changed = [], false
  for member in exception.attrs["exceptions"].items:
    rest = not is_only_cancelled(member) and without_cancelled(member)
    has_changed = has_changed or not _same(rest, member)
    if rest: kept.append(rest)
  return has_changed and py_group(exception.args[0], kept) or exception

fn leave_cancel_scope(self):
  self.is_cancelled = self.is_cancelled or _has_expired(self.block)
  self.state, self.block = "exited", none

// `with VALUE:`, where only the run can tell whether the value is a cancel scope.
fn run_in_manager(manager, block, is_reachable):
  if _same(py_type(manager), trio__CancelScope): return run_in_cancel_scope(manager, block, is_reachable)
  context = py_context(manager, false)
  py_enter(context)
  try: await block()
  catch raw: py_exit_with_error(context, raw)
  finally: py_exit(context)

fn CancelScope__cancel(self, reason = none):
  self.is_cancelled = true
  if self.group: cancel self.group
  elif self.block: _set_timeout(self.block, 0)

fn CancelScope__cancel_called(owner):
  if owner.is_cancelled: return true
  if owner.group: return _group_state(owner.group)[2]
  return owner.state != "exited" and owner.deadline != none and owner.deadline <= now()

fn CancelScope__cancelled_caught(owner):
  if owner.group: _refuse("cancelled_caught of a nursery's scope")
  return owner.has_caught

fn CancelScope__deadline(owner):
  if owner.deadline == none: _refuse("the deadline of a relative scope that has not been entered")
  if owner.deadline == _float("inf"): return owner.deadline
  return py_instant(owner.deadline, "trio")

fn CancelScope___set_deadline(self, deadline):
  if self.group or self.deadline == none: _refuse("setting the deadline of this scope")
  self.is_cancelled = self.is_cancelled or (self.block != none and _has_expired(self.block))
  self.deadline = deadline_of(deadline, "trio")
  if self.block: _set_timeout(self.block, self.deadline - now())

fn CancelScope__shield(owner): return owner.is_shield

// The reader takes `scope.shield = True` at the start of a block as part of its `with`.
fn CancelScope___set_shield(self, value):
  if self.state == "active" and value != self.is_shield: _refuse("changing the shield of a scope that is running")
  self.is_shield = value

fn shielded(self):
  self.is_shield = true
  return self

trio__Nursery = py_class("trio", "Nursery", _members("Nursery"), OBJECT)

fn trio__open_nursery(): _refuse("a nursery that is not opened in place by `async with`, or has a `yield`,")

fn nursery_of(group): return {group = group, cls = trio__Nursery, scope_ = none}

// Whether the machine's group of errors holds a cancellation too.
fn has_cancellation(raw):
  try: throw raw
  catch Error: return false
  catch: return true

// What a nursery throws, if its scope block has thrown `raw`.
fn nursery_error(raw):
  errors = errors_in(raw)
  if _is(errors[0], "error"): return raw
  if not is_cancelled(): return without_cancelled(exception_group_of(errors))
  if has_cancellation(raw): errors.append(_cancellation())
  return exception_group_of(errors)

fn Nursery__cancel_scope(owner):
  if not owner.scope_:
    owner.scope_ = new_cancel_scope(_float("inf"), none, false)
    owner.scope_.state, owner.scope_.group = "active", owner.group
  return owner.scope_

fn spawn_in_nursery(self, coroutine):
  try: return self.group.spawn(coroutine)
  catch: throw py_error(builtins__RuntimeError, "Nursery is closed to new arrivals")

fn Nursery__start_soon(self, async_fn, rest, name = none):
  name_trio_task(spawn_in_nursery(self, trio_coroutine(async_fn, rest)), async_fn, name)

TASK_STATUS = py_class("trio", "_TaskStatus", _members("TaskStatus"), OBJECT)
trio__TASK_STATUS_IGNORED = {value = none, cls = TASK_STATUS, released = none}

// `released` lets the caller of start() go on. One that `is_cancelled` waits for the task's end.
fn TaskStatus__started(self, value = none):
  if not self.released: return
  if not _same(self.value, pending):
    throw py_error(builtins__RuntimeError, "called 'started' twice on the same task status")
  self.value = value
  self.is_handed_over = not self.is_cancelled and not is_cancelled()
  if self.is_handed_over: self.released.set()

// Until the task has been handed over to the nursery, its error and its cancellation are the caller's.
async fn Nursery__start(self, async_fn, rest, name = none):
  status = {value = pending, cls = TASK_STATUS, released = event(), is_cancelled = false,
            is_handed_over = false, has_ended = false, failure = none}
  coroutine = trio_coroutine(async_fn, rest, {"task_status": status})

  async fn starting_task():
    defer status.released.set()
    defer status.has_ended = true
    try:
      await coroutine
    catch raw:
      if status.is_handed_over: throw raw
      status.failure = raw

  task = spawn_in_nursery(self, _op(starting_task()))
  name_trio_task(task, async_fn, name)
  if not is_cancelled():
    try: await status.released.wait()
    catch Cancelled: pass
  if not status.is_handed_over and not status.has_ended:
    status.is_cancelled = true
    cancel task
    await shield(status.released.wait())
  if status.failure: throw status.failure
  if _same(status.value, pending):
    throw py_error(builtins__RuntimeError, "child exited without calling task_status.started()")
  return status.value
