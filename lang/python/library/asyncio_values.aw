// How the machine's own coroutines, tasks, promises and errors look to a Python program.
//
// A Task is the machine's task, and a Future is its promise. What Python knows of them besides is in
// their *note*: see `new_note`. A task without a note stands for a coroutine, on a profile where a
// call starts a task.

asyncio____name__ = "asyncio"
asyncio__exceptions____name__ = "asyncio.exceptions"

asyncio__CancelledError = py_exception_class("asyncio.exceptions", "CancelledError", builtins__BaseException)
asyncio__InvalidStateError = py_exception_class("asyncio.exceptions", "InvalidStateError", builtins__Exception)
asyncio__TimeoutError = builtins__TimeoutError
asyncio__exceptions__CancelledError = asyncio__CancelledError
asyncio__exceptions__InvalidStateError = asyncio__InvalidStateError
asyncio__exceptions__TimeoutError = builtins__TimeoutError

// What differs between asyncio and Trio. A Trio program starts by changing it.
RUNTIME = {cancelled = asyncio__CancelledError, group_message = "unhandled errors in a TaskGroup"}

fn async_type(value):
  if _is(value, "coroutine"): return COROUTINE
  note = _note(value)
  if note: return note.cls
  if _is(value, "promise"): return asyncio__Future
  return COROUTINE

// The exception for an error of the machine: a cancellation, or a group of errors.
fn async_exception(raw):
  if raw.kind == "ErrorGroup":
    exception = exception_group_of(raw.errors)
  else:
    carried = _carried(raw)
    if carried: return carried
    exception = py_error(RUNTIME.cancelled)
    if _same(raw, _cancellation()) and _same(exception.cls, asyncio__CancelledError): return exception
  exception.raw = raw
  return exception

fn exception_group_of(errors):
  exceptions = []
  for raw in errors: exceptions.append(py_caught(raw))
  return py_group(RUNTIME.group_message, exceptions)

// What to throw for an exception that is no `Exception`.
fn async_thrown(exception):
  if py_isinstance(exception, asyncio__CancelledError): return _cancellation_with(exception)
  if is_only_cancelled(exception): return _cancellation()
  if stops_loop(exception) and not _is_entry():
    _refuse("raising " + py_type_name(exception) + " outside the main task")
  return exception

fn stops_loop(exception):
  return py_isinstance(exception, builtins__SystemExit) or py_isinstance(exception, builtins__KeyboardInterrupt)

// Whether it is a `trio.Cancelled`, or a group of nothing else.
fn is_only_cancelled(exception):
  if not py_isinstance(exception, builtins__BaseExceptionGroup):
    return _same(exception.cls, RUNTIME.cancelled) and not _same(exception.cls, asyncio__CancelledError)
  for member in exception.attrs["exceptions"].items:
    if not is_only_cancelled(member): return false
  return true

// The errors in what a `scope` block has thrown.
fn errors_in(raw):
  if _is(raw, "error") and raw.kind == "ErrorGroup": return raw.errors
  return [raw]

// A task that is dropped inside `async with`, as under Tokio, runs no `__aexit__`. Its locks are
// still released.
fn async_abandon(manager):
  let_go = _is(manager, "record") and manager.cls.members.get("_release_if_dropped")
  if let_go: let_go(manager)

// The order of a set of tasks or coroutines depends on their addresses, so any is possible. The
// first choice is the order in which they were added.
fn async_set_order(members):
  if len(members) > 1: _warn("the order of this set depends on addresses, so python3 may take another; `explore` tries others")
  if len(members) > MOST_IN_EVERY_ORDER: return _sample([members, reversed_members(members)])
  left, ordered = members + [], []
  while len(left) > 1: ordered.append(left.pop(choose(range(len(left)))))
  return ordered + left

MOST_IN_EVERY_ORDER = 5

// Comes before a print in a loop over what `wait` or `all_tasks` gave. No search could list what a
// larger set lets the loop print.
fn check_printed_order(tasks):
  if py_type_name(tasks) == "set" and len(py_members(tasks)) > MOST_IN_EVERY_ORDER:
    _refuse("printing in the order of a set of more than " + MOST_IN_EVERY_ORDER + " tasks, which depends on their addresses,")

fn reversed_members(members):
  reversed = []
  for i in range(len(members) - 1, -1, -1): reversed.append(members[i])
  return reversed

// A delay, as the machine takes it.
fn seconds_of(delay):
  if _is(delay, "int"): return delay
  if _is(delay, "float") and delay == delay: return delay
  if _is(delay, "bool"): return int(delay and 1 or 0)
  _refuse("a delay that is not a number")

// A deadline, as a time on the machine's clock. The real clock is far from 0, and at no known time.
fn deadline_of(when, clock):
  if py_is(when, INSTANT) and when.clock == clock: return when.seconds
  if not _is(when, "int float") or not (when <= 0 or when == _float("inf")):
    _refuse("a deadline that does not come from the loop's clock")
  return when

COROUTINE = py_class("builtins", "coroutine", _members("coroutine"), OBJECT)

fn coroutine____name__(owner): return py_code_name(_signature(owner)[0])

fn coroutine__close(self):
  if not _is(self, "coroutine") or not _abandon(self): _refuse("closing a coroutine that has started")

async fn used_coroutine(): throw py_error(builtins__RuntimeError, "cannot reuse already awaited coroutine")

// The value itself, unless it is a coroutine that has ended: then one that raises Python's error.
fn unless_used(value):
  if _is_started(value) and _abandon(value): return _op(used_coroutine())
  return value

fn asyncio__iscoroutine(obj): return _same(py_type(obj), COROUTINE)

fn asyncio__iscoroutinefunction(func): return py_is_coroutine_function(func)

fn asyncio__isfuture(obj): return _is(obj, "promise") or (_is(obj, "task") and _note(obj) != none)
