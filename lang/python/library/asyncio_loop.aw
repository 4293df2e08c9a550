// asyncio.run, Runner and the event loop. All loops share the machine's one scheduler.

// `current` is what get_event_loop() gives while none is running. `unclosed` may still have tasks.
// `has_context` says that some task has set a context variable.
LOOPS = {running = none, current = none, unclosed = none, has_context = false}

asyncio__AbstractEventLoop = py_class("asyncio.events", "AbstractEventLoop", {}, OBJECT)
EVENT_LOOP = py_class("asyncio.unix_events", "_UnixSelectorEventLoop", _members("loop"), asyncio__AbstractEventLoop)

// `runner` is the strand that waits in run_forever(), until `stopped` is set. `forget_tasks` is a field
// so that a program which only calls asyncio.run() does not link it.
fn asyncio__new_event_loop():
  return {is_closed = false, cls = EVENT_LOOP, is_debug = false, is_stopping = false, runner = none,
          stopped = none, forget_tasks = none}

fn asyncio__set_event_loop(loop): LOOPS.current = loop

// Under a profile whose tasks start at once, a task may run before its loop does.
fn running_loop():
  if _is_in_thread(): _refuse("this use of asyncio in another thread")
  if LOOPS.running or _is_entry(): return LOOPS.running
  return LOOPS.unclosed or LOOPS.current

fn asyncio__get_running_loop():
  loop = running_loop()
  if not loop: throw py_error(builtins__RuntimeError, "no running event loop")
  return loop

fn asyncio__get_event_loop():
  loop = running_loop() or LOOPS.current
  if not loop: throw py_error(builtins__RuntimeError, "There is no current event loop in thread 'MainThread'.")
  return loop

fn asyncio__run(main, debug = none):
  if running_loop():
    throw py_error(builtins__RuntimeError, "asyncio.run() cannot be called from a running event loop")
  main = as_op(main)
  if LOOPS.unclosed: LOOPS.unclosed.forget_tasks()
  loop = asyncio__new_event_loop()
  loop.is_debug = py_truth(debug)
  LOOPS.running = loop
  _set_note(_strand(), new_task_note(none))
  defer end_run(loop)
  return _run(main)

// asyncio makes two more tasks as it closes a loop.
fn end_run(loop):
  TASKS.count, TASKS.is_eager = TASKS.count + 2, false
  loop.is_closed = true
  LOOPS.running, LOOPS.current = none, none

// Ends the tasks that a loop has left, which never run again. Python would close their coroutines
// whenever it collected them.
fn forget_tasks():
  LOOPS.unclosed = none
  if not _kill_others(): _refuse("leaving a task unfinished inside `try` or `with`, when its loop has stopped,")

fn use_loop(loop):
  if loop.is_closed: throw py_error(builtins__RuntimeError, "Event loop is closed")
  if _same(loop, LOOPS.running): return
  if LOOPS.running or (LOOPS.unclosed and not _same(loop, LOOPS.unclosed) and _noted_tasks()):
    _refuse("using two event loops at once")
  LOOPS.unclosed, loop.forget_tasks = loop, forget_tasks

fn check_idle(loop):
  if _same(loop, running_loop()): throw py_error(builtins__RuntimeError, "This event loop is already running")
  if LOOPS.running:
    throw py_error(builtins__RuntimeError, "Cannot run the event loop while another loop is running")
  use_loop(loop)

fn loop__run_forever(self):
  check_idle(self)
  LOOPS.running, self.runner, self.stopped = self, _strand(), event()
  if self.is_stopping: _callback(fn(): loop__stop(self), false)
  await self.stopped.wait()
  LOOPS.running, self.runner, self.is_stopping = none, none, false

// The loop finishes its turn first.
fn loop__stop(self):
  if _same(self, LOOPS.running) and not self.runner: _refuse("stopping the loop of asyncio.run()")
  self.is_stopping = true
  runner = self.runner
  if not runner: return
  self.stopped.set()
  _end_turn_with(runner)

fn loop__run_until_complete(self, future_):
  check_idle(self)
  future_ = asyncio__ensure_future(future_, self)
  watch = watch_future(future_, fn(): loop__stop(self))
  loop__run_forever(self)
  stop_watching(watch)
  if not Future__done(future_):
    throw py_error(builtins__RuntimeError, "Event loop stopped before Future completed.")
  return Future__result(future_)

fn loop__close(self):
  if _same(self, LOOPS.running): throw py_error(builtins__RuntimeError, "Cannot close a running event loop")
  if _same(self, LOOPS.unclosed): forget_tasks()
  self.is_closed = true

fn loop__is_running(self): return _same(self, LOOPS.running)

fn loop__is_closed(self): return self.is_closed

fn loop__get_debug(self): return self.is_debug

fn loop__set_debug(self, enabled): self.is_debug = enabled

fn loop__time(self): return time__monotonic()

fn loop____repr__(self):
  return ("<_UnixSelectorEventLoop running=" + py_repr(loop__is_running(self)) + " closed=" +
          py_repr(self.is_closed) + " debug=" + py_repr(self.is_debug) + ">")

fn loop__create_future(self): return new_future()

fn loop__create_task(self, coro, name = none, eager_start = none):
  use_loop(self)
  return start_task(coro, name, eager_start)

fn asyncio__eager_task_factory(rest, keywords = none): _refuse("calling the eager task factory directly")

fn loop__set_task_factory(self, factory):
  if factory != none and not _same(factory, asyncio__eager_task_factory): _refuse("a task factory of the program")
  if not _same(self, LOOPS.running) or self.runner: _refuse("setting a task factory outside asyncio.run()")
  TASKS.is_eager = factory != none

fn loop__run_in_executor(self, executor, func, rest):
  use_loop(self)
  fn work():
    _set_context(none)
    return py_call(func, rest)
  if executor != none and not py_type(executor).members.get("_submit"): _refuse("this executor")
  if executor != none: return executor.cls.members["_submit"](executor, work)
  return as_future(spawn_blocking(work), asyncio__Future)

asyncio__Handle = py_class("asyncio.events", "Handle", _members("Handle"), OBJECT)
asyncio__TimerHandle = py_class("asyncio.events", "TimerHandle", _members("TimerHandle"), asyncio__Handle)

// A handle, and the function that the loop is to call for it.
fn new_handle(cls, callback, arguments):
  handle = {is_cancelled = false, cls = cls, timer = none, when = none}
  fn handle_callback():
    handle.timer = none
    if not handle.is_cancelled: run_callback(fn(): py_call(callback, arguments))
  return [handle, handle_callback]

fn loop__call_soon(self, callback, rest):
  use_loop(self)
  handle, call = new_handle(asyncio__Handle, callback, rest)
  _callback(call, false)
  return handle

fn loop__call_soon_threadsafe(self, callback, rest): return loop__call_soon(self, callback, rest)

fn loop__call_later(self, delay, callback, rest):
  use_loop(self)
  handle, call = new_handle(asyncio__TimerHandle, callback, rest)
  handle.timer = after(seconds_of(delay), call)
  if "when" in asyncio__TimerHandle.members: handle.when = now() + seconds_of(delay)
  return handle

CALLED_AT = {}

// Timers for the very same time leave asyncio's heap in an order that depends on all the others.
fn loop__call_at(self, when, callback, rest):
  deadline = deadline_of(when, "monotonic")
  if deadline in CALLED_AT and _same(CALLED_AT[deadline], when):
    _refuse("a second `call_at` for the very same time")
  CALLED_AT[deadline] = when
  return loop__call_later(self, deadline - now(), callback, rest)

fn Handle__cancel(self):
  self.is_cancelled = true
  if self.timer: cancel self.timer

fn Handle__cancelled(self): return self.is_cancelled

fn TimerHandle__when(self): return py_instant(self.when)

asyncio__Runner = py_class("asyncio.runners", "Runner", _members("Runner"), OBJECT)

fn Runner____new__(cls, debug = none):
  return {is_closed = false, cls = cls, debug = debug, loop = none, has_run = false}

fn Runner__get_loop(self):
  if self.is_closed: throw py_error(builtins__RuntimeError, "Runner is closed")
  if not self.loop:
    self.loop = asyncio__new_event_loop()
    self.loop.is_debug = py_truth(self.debug)
    LOOPS.current = self.loop
  return self.loop

fn Runner__run(self, coro):
  if running_loop():
    throw py_error(builtins__RuntimeError, "Runner.run() cannot be called from a running event loop")
  if self.has_run and LOOPS.has_context: _refuse("a context variable that lasts from one Runner.run() to the next")
  self.has_run = true
  loop = Runner__get_loop(self)
  return loop__run_until_complete(loop, loop__create_task(loop, as_op(coro)))

async fn do_nothing(): pass

// After the tasks, the machine's own exit closes the generators and waits for the threads.
fn Runner__close(self):
  if self.is_closed or not self.loop: return
  tasks = async_set_order(unfinished_tasks())
  for task in tasks: cancel task
  if tasks: loop__run_until_complete(self.loop, asyncio__gather(tasks, true))
  LOOPS.running, LOOPS.unclosed = self.loop, none
  _run(do_nothing())
  end_run(self.loop)
  self.is_closed = true

fn Runner____enter__(self):
  Runner__get_loop(self)
  return self

fn Runner____exit__(self, kind, exception, traceback): Runner__close(self)
