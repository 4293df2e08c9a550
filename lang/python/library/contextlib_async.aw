// The async parts of contextlib.

GENERATOR_CONTEXT = py_class("contextlib", "_AsyncGeneratorContextManager", _members("AsyncGeneratorContext"), OBJECT)

fn contextlib__asynccontextmanager(func):
  fn make_manager(arguments, keywords):
    return {generator = py_call(func, arguments, keywords), cls = GENERATOR_CONTEXT, is_used = false}
  return py_wrap(func, make_manager)

fn AsyncGeneratorContext____aenter__(self):
  if self.is_used: _refuse("entering a generator's context manager twice")
  self.is_used = true
  value = py_advance(self.generator, none, none)
  if _same(value, pending): throw py_error(builtins__RuntimeError, "generator didn't yield")
  return value

// The exception is swallowed if the generator ends without raising it again.
fn AsyncGeneratorContext____aexit__(self, kind, exception, traceback):
  try:
    item = py_advance(self.generator, none, exception)
  catch raw:
    if _same(py_caught(raw), exception) or (exception and _same(raw, exception.raw)): return false
    throw raw
  if _same(item, pending): return exception != none
  py_close(self.generator)
  throw py_error(builtins__RuntimeError, "generator didn't stop" + (exception and " after athrow()" or ""))

contextlib__aclosing = py_class("contextlib", "aclosing", _members("aclosing"), OBJECT)

fn aclosing____new__(cls, thing): return {thing = thing, cls = cls}

fn aclosing____aenter__(self): return self.thing

fn aclosing____aexit__(self, kind, exception, traceback):
  if py_is(self.thing, ASYNC_GENERATOR): py_close(self.thing)
  else: py_await(py_call(py_getattr(self.thing, "aclose"), []))

contextlib__AsyncExitStack = py_class("contextlib", "AsyncExitStack", _members("AsyncExitStack"), OBJECT)

// Each of the `exits` takes the exception or none, and says whether it swallows it.
fn AsyncExitStack____new__(cls): return {exits = [], cls = cls}

fn push_context(self, context):
  value = py_enter(context)
  self.exits.append(fn(exception): py_truth(py_leave(context, exception)))
  return value

fn AsyncExitStack__enter_context(self, cm): return push_context(self, py_context(cm, false))

async fn AsyncExitStack__enter_async_context(self, cm): return push_context(self, py_context(cm, true))

fn AsyncExitStack__callback(self, callback, rest, keywords = none):
  fn leave(exception): py_call(callback, rest, keywords)
  self.exits.append(leave)
  return callback

fn AsyncExitStack__push_async_callback(self, callback, rest, keywords = none):
  fn leave(exception): py_await(py_call(callback, rest, keywords))
  self.exits.append(leave)
  return callback

async fn AsyncExitStack__aclose(self): AsyncExitStack____aexit__(self, none, none, none)

fn AsyncExitStack____aenter__(self): return self

fn AsyncExitStack____aexit__(self, kind, exception, traceback):
  current = exception
  while self.exits:
    leave = self.exits.pop()
    try:
      if leave(current): current = none
    catch raw:
      raised = py_caught(raw)
      if not raised.context and not _same(raised, current): raised.context = current
      current = raised
  if current and not _same(current, exception): throw py_thrown(current)
  return exception != none and current == none
