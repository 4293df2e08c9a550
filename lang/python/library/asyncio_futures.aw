// asyncio.Future, and the methods that a Task shares with it.

asyncio__Future = py_class("_asyncio", "Future", _members("Future"), OBJECT)

// `callbacks` are those of add_done_callback, and `message` is what a Future was cancelled with.
fn new_note(cls, name = none): return {name = name, cls = cls, callbacks = none, message = none}

fn note_of(future_, cls):
  if not _note(future_): _set_note(future_, new_note(cls))
  return _note(future_)

// Only a program that makes a Future links `describe`, which would slow the search of any other. So
// the class has no `__new__`, and can be called only by its name.
FUTURES = {describe = none}

fn new_future():
  if not FUTURES.describe: FUTURES.describe = describe_future
  return promise()[1]

fn asyncio__Future____call__(loop = none):
  if not loop: asyncio__get_event_loop()
  return new_future()

fn Future____class_getitem__(cls, item): return cls

// "pending", "returned", "failed" or "cancelled". A gather() is never cancelled: it fails.
fn future_state(future_):
  _catch_up(future_)
  state = _state(future_)
  if state == "cancelled" and py_type(future_).name == "_GatheringFuture": return "failed"
  return state

fn Future__done(self): return future_state(self) != "pending"

fn Future__cancelled(self): return future_state(self) == "cancelled"

fn Future__get_loop(self): return asyncio__get_event_loop()

fn Future__result(self):
  if future_state(self) == "pending": throw py_error(asyncio__InvalidStateError, "Result is not set.")
  return _outcome(self)

fn Future__exception(self):
  state = future_state(self)
  if state == "pending": throw py_error(asyncio__InvalidStateError, "Exception is not set.")
  if state == "cancelled": _outcome(self)
  result = _result(self)
  if state == "failed": return py_caught(result)

fn check_settable(future_, operation):
  if py_type(future_).name == "Task":
    throw py_error(builtins__RuntimeError, "Task does not support " + operation + " operation")
  if future_state(future_) != "pending": throw py_error(asyncio__InvalidStateError, "invalid state")
  if not _is(future_, "promise"): _refuse(operation + "() of a future that asyncio itself completes")

fn Future__set_result(self, result):
  check_settable(self, "set_result")
  _fulfil(self, result)

fn Future__set_exception(self, exception):
  check_settable(self, "set_exception")
  if _same(py_type(exception), TYPE): exception = py_call(exception, [])
  if not py_isinstance(exception, builtins__Exception) or py_isinstance(exception, builtins__StopIteration):
    _refuse("set_exception() with a " + py_type_name(exception))
  _reject(self, exception)

// The last task to cancel itself with a message, which waits for its next await.
MESSAGED = {task = none}

fn Future__cancel(self, msg = none):
  if future_state(self) != "pending": return false
  cancellation = _cancellation()
  if msg != none: cancellation = _cancellation_with(py_exception(asyncio__CancelledError, [msg]))
  if msg != none and _same(self, _task()): MESSAGED.task = self
  if _is(self, "task"): return _cancel_with(self, cancellation)
  note_of(self, asyncio__Future).message = msg
  _reject(self, cancellation)
  return true

// Calls the plain function `call` in the turn after the future ends, in its place among those who
// wait for the future. It gives what `stop_watching` takes.
fn watch_future(future_, call):
  watch = {call = call, watcher = none}
  fn done_callback():
    try: await future_
    catch: pass
    if watch.call: run_callback(watch.call)
  watch.watcher = _callback(done_callback, future_state(future_) == "pending")
  return watch

// Returns false if the future has ended, and the call is on its way.
fn stop_watching(watch):
  if not _withdraw(watch.watcher): return false
  watch.call = none
  return true

// The loop only logs what a callback raises.
fn run_callback(call):
  try: call()
  catch: pass

fn Future__add_done_callback(self, callback):
  watch = watch_future(self, fn(): py_call(callback, [self]))
  note = note_of(self, asyncio__Future)
  if not note.callbacks: note.callbacks = []
  note.callbacks.append([callback, watch])

fn Future__remove_done_callback(self, callback):
  count = 0
  for added, watch in note_of(self, asyncio__Future).callbacks or []:
    if py_equal(added, callback) and stop_watching(watch): count += 1
  return count

// The text of a Task has a file's path, and that of a waiter's callback an address.
fn Future____repr__(self):
  if not _is(self, "promise"): _refuse("the text of a " + py_type_name(self))
  return FUTURES.describe(self)

fn describe_future(self):
  state = _state(self)
  if _has_waiters(self): _refuse("the text of a Future that something waits for")
  if state == "pending" or state == "cancelled": return "<Future " + state + ">"
  result = _result(self)
  text = py_repr(result)
  if state == "failed": return "<Future finished exception=" + text + ">"
  if not _is(result, "none bool int float string") or len(text) > 30:
    _refuse("the text of a Future with such a result")
  return "<Future finished result=" + text + ">"
