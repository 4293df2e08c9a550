// Awaiting objects, `async for`, and `with` in both its forms. These are plain functions that wait.

fn py_is_awaitable(value):
  return (_is(value, "coroutine task promise") or
          not _is(py_lookup(py_type(value), "__await__"), "pending"))

fn py_await(value):
  if _is(value, "coroutine task promise"): return await value
  member = py_lookup(py_type(value), "__await__")
  if _is(member, "function"): return member(value)
  if _is(member, "pending"):
    if _is(value, "function") or py_is(value, METHOD) or "_is_nameless" in py_type(value).members:
      _refuse("awaiting a function or an iterator")
    py_type_error("'" + py_type_name(value) + "' object can't be awaited")
  return PY_OPTIONAL["await_object"](py_special(value, "__await__", []))

// What `x.__await__()` gives, if `x` is built in.
AWAITER = py_class("builtins", "coroutine_wrapper", {}, OBJECT)

fn py_await_method(value):
  if not py_is_awaitable(value) or _is(py_lookup(py_type(value), "__await__"), "record"):
    return py_getattr(value, "__await__")
  return fn(): {awaitable = value, cls = AWAITER}

// A bare `yield` in an `__await__` gives way to other tasks.
fn py_optional__await_object(iterator):
  if py_is(iterator, AWAITER): return py_await(iterator.awaitable)
  if not py_is(iterator, GENERATOR): _refuse("an `__await__` that gives no generator")
  thrown = none
  while true:
    item = py_advance(iterator, none, thrown)
    if _is(item, "pending"): return iterator.state.result
    if not _is(item, "none"): _refuse("an `__await__` that yields a value")
    try:
      thrown = none
      await yield_now()
    catch raw:
      thrown = py_caught(raw)

// Calls an async special method, and waits for its result. A plain one of the library waits itself.
fn py_await_special(value, name, arguments):
  member = py_lookup(py_type(value), name)
  result = py_special(value, name, arguments)
  if _is(member, "function") and not _signature(member)[3]: return result
  if not py_is_awaitable(result): _refuse("a `" + name + "` that gives nothing to await")
  return py_await(result)

fn builtins__aiter(iterable):
  iterator = py_special(iterable, "__aiter__", [])
  if _is(iterator, "pending"): _refuse("`aiter` of a `" + py_type_name(iterable) + "`")
  if _is(py_lookup(py_type(iterator), "__anext__"), "pending"):
    _refuse("an `__aiter__` that gives no async iterator")
  return iterator

fn py_next_async(iterator):
  if py_is(iterator, ASYNC_GENERATOR): return py_advance(iterator, none, none)
  return py_unless_raised(builtins__StopAsyncIteration,
                          fn(): py_await_special(iterator, "__anext__", []))

fn py_async_steps(iterable):
  if _is(py_lookup(py_type(iterable), "__aiter__"), "pending"):
    py_check_operands(iterable, none, "async for")
    py_type_error("'async for' requires an object with __aiter__ method, got " +
                  py_type_name(iterable))
  iterator = builtins__aiter(iterable)
  return fn(): py_next_async(iterator)

fn builtins__anext(iterator, rest):
  member = py_lookup(py_type(iterator), "__anext__")
  if _is(member, "pending"): py_lacks(iterator, "", " object is not an async iterator")
  if not rest and (_is(member, "record") or py_is(iterator, ASYNC_GENERATOR)):
    return py_special(iterator, "__anext__", [])
  fn action():
    item = py_next_async(iterator)
    if not _is(item, "pending"): return item
    if not rest: throw py_error(builtins__StopAsyncIteration)
    return rest[0]
  return py_request(action)

// What one item of a `with` keeps. It is open from the end of `__enter__` to the start of
// `__exit__`.
fn py_context(manager, is_async):
  prefix, type = is_async and "__a" or "__", py_type(manager)
  for name in [prefix + "exit__", prefix + "enter__"]:
    if _is(py_lookup(type, name), "pending"): py_not_a_manager(manager, is_async, name)
  return {manager = manager, is_async = is_async, is_open = false}

fn py_not_a_manager(manager, is_async, missing):
  type, other = py_type(manager), is_async and "__" or "__a"
  name = type.qualified_name
  if type.module != "builtins" and type.module != "__main__": name = type.module + "." + name
  protocols = ["context manager protocol", "asynchronous context manager protocol"]
  text = ("'" + name + "' object does not support the " + protocols[is_async and 1 or 0] +
          " (missed " + missing + " method)")
  if (_is(py_lookup(type, other + "enter__"), "pending") or
      _is(py_lookup(type, other + "exit__"), "pending")):
    py_check_operands(manager, none, "with")
    py_type_error(text)
  py_type_error(text + " but it supports the " + protocols[not is_async and 1 or 0] +
                ". Did you mean to use '" + (not is_async and "async " or "") + "with'?")

fn py_enter(context):
  if context.is_async: value = py_await_special(context.manager, "__aenter__", [])
  else: value = py_special(context.manager, "__enter__", [])
  context.is_open = true
  return value

// Gives what `__exit__` does. `exception` may be none.
fn py_leave(context, exception):
  context.is_open = false
  arguments = [none, none, none]
  if exception: arguments = [exception.cls, exception, {name = "traceback", cls = TRACEBACK}]
  if context.is_async: return py_await_special(context.manager, "__aexit__", arguments)
  return py_special(context.manager, "__exit__", arguments)

TRACEBACK = py_class("builtins", "traceback", {}, OBJECT)

// `state` is that of the generator that the `with` is in. If that is still suspended, the machine
// is closing it.
fn py_exit(context, state = none):
  if not context.is_open: return
  py_leave(context, state and state.phase == "suspended" and py_error(builtins__GeneratorExit) or
           none)

fn py_exit_with_error(context, raw, place = none):
  exception = py_caught(raw)
  try:
    is_swallowed = py_truth(py_leave(context, exception))
  catch replacement:
    throw py_chain(replacement, exception)
  if is_swallowed: return
  if _is(place, "none"): throw raw
  _rethrow(raw, place)

fn py_abandon(context):
  if context.is_open: async_abandon(context.manager)

coroutine___attributes = (
  " close cr_await cr_code cr_frame cr_origin cr_running cr_suspended send throw ")

fn coroutine____repr__(self):
  name = _is(self, "coroutine") and "`" + _signature(self)[0] + "()`" or "a call"
  _refuse(name + " was not awaited; printing its coroutine, which shows an address,")
