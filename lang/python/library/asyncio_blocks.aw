// TaskGroup and Timeout. Where `async with` makes one in place, the reader turns the block into the
// machine's `scope` or `timeout`. Any other, such as one around a `yield`, is built from `cancel`
// and callbacks, as in asyncio itself.

asyncio__TaskGroup = py_class("asyncio.taskgroups", "TaskGroup", _members("TaskGroup"), OBJECT)

// `group` is that of a scope block, and `parts` are those of a group that has none.
fn TaskGroup____new__(cls): return {group = none, cls = cls, parts = none}

fn task_group_of(group): return {group = group, cls = asyncio__TaskGroup, parts = none}

// What a TaskGroup throws, if its scope block has thrown `raw`.
fn task_group_error(raw):
  errors = errors_in(raw)
  if _is(errors[0], "error"): return raw
  for exception in errors:
    if stops_loop(exception): return exception
  group = exception_group_of(errors)
  group.suppresses_context = true
  return group

// [unfinished tasks, errors, whether it has cancelled its tasks, whether its block has ended]
fn task_group_state(self):
  if self.group: return _group_state(self.group)
  parts = self.parts
  return [len(parts.tasks), len(parts.errors), parts.is_aborting, parts.is_exiting]

fn TaskGroup____repr__(self):
  if not self.group and not self.parts: return "<TaskGroup>"
  tasks, errors, is_aborting, is_exiting = task_group_state(self)
  text = "<TaskGroup"
  if tasks: text += " tasks=" + tasks
  if errors: text += " errors=" + errors
  return text + (is_aborting and " cancelling>" or " entered>")

// Why the group takes no more tasks, or none.
fn task_group_refusal(self):
  if not self.group and not self.parts: return "has not been entered"
  tasks, errors, is_aborting, is_exiting = task_group_state(self)
  if is_exiting and tasks == 0: return "is finished"
  if is_aborting: return "is shutting down"

fn TaskGroup__create_task(self, coro, name = none):
  refusal = task_group_refusal(self)
  if refusal:
    if _is(coro, "coroutine"): _abandon(coro)
    throw py_error(builtins__RuntimeError, "TaskGroup " + TaskGroup____repr__(self) + " " + refusal)
  if TASKS.is_eager: _refuse("a TaskGroup with eager tasks")
  if self.parts: return self.parts.add(start_task(coro, name))
  check_coroutine(coro)
  note = announce_task(name)
  return register_task(self.group.spawn(coro), note)

fn TaskGroup____aenter__(self):
  if self.group or self.parts:
    throw py_error(builtins__RuntimeError, "TaskGroup " + TaskGroup____repr__(self) + " has already been entered")
  parts = {tasks = {}, errors = [], is_aborting = false, is_exiting = false, has_cancelled_parent = false,
           parent = asyncio__current_task(), emptied = none, add = fn(task): add_to_group(parts, task)}
  self.parts = parts
  return self

fn add_to_group(parts, task):
  parts.tasks[task] = true
  watch_future(task, fn(): hear_of_member(parts, task))
  return task

fn abort_group(parts):
  parts.is_aborting = true
  for task in async_set_order(parts.tasks.keys()): cancel task

fn hear_of_member(parts, task):
  parts.tasks.pop(task)
  if parts.emptied and not parts.tasks: parts.emptied.set()
  if _state(task) != "failed": return
  parts.errors.append(_result(task))
  if parts.is_aborting or _state(parts.parent) != "pending": return
  abort_group(parts)
  parts.has_cancelled_parent = true
  cancel parts.parent

// Waits for the tasks, and gives the cancellation that made it abort them, or none.
fn drain_group(parts):
  cancellation = none
  while parts.tasks:
    parts.emptied = event()
    try:
      if is_cancelled(): await shield(parts.emptied.wait())
      else: await parts.emptied.wait()
    catch Cancelled as raw:
      if not parts.is_aborting:
        cancellation = raw
        abort_group(parts)
  return cancellation

fn TaskGroup____aexit__(self, kind, exception, traceback):
  parts = self.parts
  parts.is_exiting = true
  if exception and not parts.is_aborting: abort_group(parts)
  cancellation = drain_group(parts)
  errors, parts.errors = parts.errors, []
  if exception and stops_loop(exception): return
  if exception and py_isinstance(exception, asyncio__CancelledError): cancellation = py_thrown(exception)
  elif exception: errors.append(exception)
  if parts.has_cancelled_parent and Task__uncancel(parts.parent) == 0: cancellation = none
  if not errors and cancellation: throw cancellation
  if not errors: return
  if Task__cancelling(parts.parent) > 0:
    _uncancel(parts.parent)
    cancel parts.parent
  group = exception_group_of(errors)
  group.suppresses_context = true
  throw group

asyncio__Timeout = py_class("asyncio.timeouts", "Timeout", _members("Timeout"), OBJECT)

// `delay` counts from `start`. Under the machine's timeout, `block` is the strand of the block.
// Otherwise `task` is the one to cancel, and had `requests` to cancel it already.
fn new_timeout(delay, start):
  return {state = "created", cls = asyncio__Timeout, delay = delay, start = start, block = none,
          task = none, requests = 0, handle = none}

fn asyncio__timeout(delay):
  asyncio__get_running_loop()
  if delay != none: delay = seconds_of(delay)
  return new_timeout(delay, now())

fn asyncio__timeout_at(when):
  if when != none: when = deadline_of(when, "monotonic")
  return new_timeout(when, 0)

fn Timeout____new__(cls, when): return asyncio__timeout_at(when)

fn Timeout__when(self):
  if self.delay != none: return py_instant(self.start + self.delay)

fn time_left(self):
  if self.delay == none: return _float("inf")
  return self.delay - (now() - self.start)

fn Timeout__expired(self):
  return self.state == "expiring" or self.state == "expired" or (self.block != none and _has_expired(self.block))

fn expire_timeout(self):
  self.state, self.handle = "expiring", none
  if self.block: _set_timeout(self.block, 0)
  else: cancel self.task

// A time that has passed strikes in the next turn.
fn set_timeout(self):
  clear_timeout(self)
  seconds = time_left(self)
  if self.block: _set_timeout(self.block, seconds > 0 and seconds or _float("inf"))
  if seconds <= 0 or (not self.block and self.delay != none):
    self.handle, call = new_handle(asyncio__Handle, expire_timeout, [self])
    if seconds > 0: self.handle.timer = after(seconds, call)
    else: _callback(call, false)

fn clear_timeout(self):
  if self.handle: Handle__cancel(self.handle)
  self.handle = none

fn Timeout__reschedule(self, when):
  if self.state == "created": throw py_error(builtins__RuntimeError, "Timeout has not been entered")
  if self.state == "active" and Timeout__expired(self): self.state = "expiring"
  if self.state != "active":
    throw py_error(builtins__RuntimeError, "Cannot change state of " + self.state + " Timeout")
  self.delay, self.start = when, 0
  if when != none: self.delay = deadline_of(when, "monotonic")
  set_timeout(self)

fn leave_timeout(self):
  clear_timeout(self)
  self.state = Timeout__expired(self) and "expired" or "finished"
  self.block = none

// `async with asyncio.timeout(…):`, whose block is an async closure.
fn run_in_timeout(self, block, is_reachable):
  seconds = time_left(self)
  if is_reachable or seconds <= 0: return run_in_movable_timeout(self, block, seconds)
  if _same(await timeout(seconds, block, pending), pending): throw timeout_error()

// The same for a timeout that the program may ask about or move, or whose time has passed.
fn run_in_movable_timeout(self, block, seconds):
  async fn timed_block():
    self.state, self.block = "active", _strand()
    defer leave_timeout(self)
    if seconds <= 0: set_timeout(self)
    await block()
  if _same(await timeout(seconds > 0 and seconds or _float("inf"), timed_block, pending), pending):
    self.state = "expired"
    throw timeout_error()

fn Timeout____aenter__(self):
  if self.state != "created": throw py_error(builtins__RuntimeError, "Timeout has already been entered")
  self.state, self.task = "active", asyncio__current_task()
  self.requests = Task__cancelling(self.task)
  set_timeout(self)
  return self

fn Timeout____aexit__(self, kind, exception, traceback):
  leave_timeout(self)
  if self.state != "expired" or Task__uncancel(self.task) > self.requests: return
  if exception and py_isinstance(exception, asyncio__CancelledError): throw timeout_error()
