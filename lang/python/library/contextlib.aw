// The plain half of `contextlib`. The async half is in contextlib_async.aw.

contextlib____name__ = "contextlib"

PLAIN_GENERATOR_CONTEXT = py_class("contextlib", "_GeneratorContextManager",
                                   _members("py_generator_context"), OBJECT)

fn contextlib__contextmanager(func):
  return py_wrap(func, fn(arguments, named): {generator = py_call(func, arguments, named),
                                              cls = PLAIN_GENERATOR_CONTEXT})

fn py_generator_context____enter__(self):
  if not py_is(self.generator, GENERATOR) or self.generator.state.phase != "new":
    _refuse("a `contextmanager` that is no generator, or is entered twice,")
  value = py_advance(self.generator, none, none)
  if _is(value, "pending"): throw py_error(builtins__RuntimeError, "generator didn't yield")
  return value

fn py_generator_context____exit__(self, type, exception, traceback):
  try:
    item = py_advance(self.generator, none, exception)
  catch raw:
    if (_same(raw, exception) or
        (py_is(exception, builtins__StopIteration) and _same(py_caught(raw).cause, exception))):
      return false
    throw raw
  if _is(item, "pending"): return not _is(exception, "none")
  py_close(self.generator)
  throw py_error(builtins__RuntimeError,
                 "generator didn't stop" + (exception and " after throw()" or ""))

contextlib__suppress = py_class("contextlib", "suppress", _members("suppress"), OBJECT)

fn suppress____new__(cls, rest): return {classes = py_tuple(rest), cls = cls}
fn suppress____enter__(self): pass

fn suppress____exit__(self, type, exception, traceback):
  if not exception: return
  taken, left = py_split(exception, fn(each): py_matches(each, self.classes))
  if taken and left: throw py_thrown(left)
  return not left

contextlib__nullcontext = py_class("contextlib", "nullcontext", _members("nullcontext"), OBJECT)

fn nullcontext____new__(cls, enter_result = none): return {value = enter_result, cls = cls}
fn nullcontext____enter__(self): return self.value
fn nullcontext____aenter__(self): return self.value
fn nullcontext____exit__(self, type, exception, traceback): pass
fn nullcontext____aexit__(self, type, exception, traceback): pass

contextlib__closing = py_class("contextlib", "closing", _members("closing"), OBJECT)

fn closing____new__(cls, thing): return {value = thing, cls = cls}
fn closing____enter__(self): return self.value

fn closing____exit__(self, type, exception, traceback):
  if py_is(self.value, GENERATOR): py_close(self.value)
  else: py_call(py_getattr(self.value, "close"), [])

contextlib__ExitStack = py_class("contextlib", "ExitStack", _members("ExitStack"), OBJECT)

// Each of `exits` takes the exception or none, and gives whether it swallows it.
fn ExitStack____new__(cls): return {name = "ExitStack", cls = cls, exits = []}
fn ExitStack____enter__(self): return self
fn ExitStack__close(self): ExitStack____exit__(self, none, none, none)

fn ExitStack__enter_context(self, cm):
  if _is(py_lookup(py_type(cm), "__exit__"), "pending"):
    _refuse("`enter_context` of a `" + py_type_name(cm) + "`")
  context = py_context(cm, false)
  value = py_enter(context)
  self.exits.append(fn(exception): py_truth(py_leave(context, exception)))
  return value

fn ExitStack__callback(self, callback, rest, keywords = none):
  fn leave(exception): py_call(callback, rest, keywords)
  self.exits.append(leave)
  return callback

fn ExitStack____exit__(self, type, exception, traceback):
  current = exception
  while self.exits:
    try:
      if self.exits.pop()(current): current = none
    catch raw:
      current = py_caught(py_chain(raw, current))
  if current and not _same(current, exception): throw py_thrown(current)
  return not current
