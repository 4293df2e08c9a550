// Generators, plain and async. The machine's generator is the `stream`. Its code shares a `state`
// with whoever resumes it, which carries what is sent or thrown in, and what it returns.

GENERATOR = py_class("builtins", "generator", _members("generator"), OBJECT)
ASYNC_GENERATOR = py_class("builtins", "async_generator", _members("async_generator"), OBJECT)

// How many generators are suspended where they would notice being closed.
PY_GUARDED = {count = 0}

fn py_generator_function(function):
  function.starter = py_generator
  return function

fn py_generator(code, arguments):
  state = {phase = "new", sent = none, thrown = none, result = none, is_guarded = false}
  name, parameters, defaults, is_async, is_generator = _signature(code)
  return {name = name, cls = is_async and ASYNC_GENERATOR or GENERATOR, state = state,
          stream = _apply([code] + arguments + [state])}

fn py_yielding(state, value, is_guarded):
  state.phase, state.is_guarded = "suspended", is_guarded
  if is_guarded: PY_GUARDED.count += 1
  return value

fn py_unguard(state):
  if state.is_guarded: PY_GUARDED.count -= 1
  state.is_guarded = false

fn py_resumed(state):
  py_unguard(state)
  thrown, sent = state.thrown, state.sent
  state.phase, state.thrown, state.sent = "running", none, none
  if thrown: throw py_thrown(thrown)
  return sent

fn py_check_generators():
  if PY_GUARDED.count > 0:
    _refuse("abandoning a generator inside a `try` or `with`, without closing it,")

// Resumes a generator with a value, or with an exception. It gives the next item, or `pending`.
fn py_advance(generator, value, exception):
  state = generator.state
  if state.phase == "running": _refuse("resuming a generator that is running")
  if state.phase == "new" and not _is(value, "none"):
    py_type_error("can't send non-None value to a just-started " + py_generator_noun(generator))
  if state.phase == "finished" or (state.phase == "new" and exception):
    state.phase, state.result = "finished", none
    if exception: throw py_thrown(exception)
    return pending
  state.phase, state.sent, state.thrown = "running", value, exception
  try:
    if _same(generator.cls, GENERATOR): item = _resume(generator.stream)
    else: item = await generator.stream.next()
  catch raw:
    place = _thrown_at()
    state.phase = "finished"
    _rethrow(py_leaving_generator(generator, raw), place)
  if state.phase == "suspended": return item
  state.phase = "finished"
  return pending

fn py_generator_noun(generator):
  return _same(generator.cls, GENERATOR) and "generator" or "async generator"

fn py_leaving_generator(generator, raw):
  is_stop = py_is(raw, builtins__StopIteration)
  if _same(generator.cls, ASYNC_GENERATOR):
    is_stop = is_stop or py_is(raw, builtins__StopAsyncIteration)
  return is_stop and py_in_place_of_stop(raw, py_generator_noun(generator)) or raw

fn py_close(generator):
  item = py_unless_raised(builtins__GeneratorExit,
                          fn(): py_advance(generator, none, py_error(builtins__GeneratorExit)))
  if not _is(item, "pending"):
    throw py_error(builtins__RuntimeError, py_generator_noun(generator) + " ignored GeneratorExit")

// The item, or else the exception that says that the generator has ended.
fn py_item_or_stop(generator, item):
  if not _is(item, "pending"): return item
  if _same(generator.cls, ASYNC_GENERATOR): throw py_error(builtins__StopAsyncIteration)
  throw py_exception(builtins__StopIteration,
                     not _is(generator.state.result, "none") and [generator.state.result] or [])

generator___attributes = " close gi_code gi_frame gi_running gi_suspended gi_yieldfrom send throw "

fn generator____name__(owner): return py_code_name(owner.name)
fn generator___steps(self): return fn(): py_advance(self, none, none)
fn generator____iter__(self): return self
fn generator____next__(self): return py_item_or_stop(self, py_advance(self, none, none))
fn generator__send(self, sent): return py_item_or_stop(self, py_advance(self, sent, none))

fn generator__throw(self, raised):
  return py_item_or_stop(self, py_advance(self, none, py_instantiate(raised, "exceptions")))

fn generator__close(self):
  py_close(self)
  return self.state.result

// What `yield from` keeps. `value` is the item to yield, and at the end the result.
fn py_delegate(iterable):
  delegate = {value = none, iterable = iterable, step = none}
  if not py_is(iterable, GENERATOR) and not py_is(iterable, AWAITER):
    delegate.step = py_steps(iterable)
  return delegate

// Passes down what the outer generator was resumed with. It gives whether there is an item.
fn py_delegate_step(delegate, state):
  inner, thrown = delegate.iterable, state.thrown
  if py_is(inner, AWAITER):
    delegate.value = py_await(inner.awaitable)
    return false
  if delegate.step:
    if not _is(py_resumed(state), "none"): _refuse("sending to an iterator")
    item = delegate.step()
  elif py_is(thrown, builtins__GeneratorExit):
    py_close(inner)
    py_resumed(state)
  else:
    state.thrown = none
    item = py_advance(inner, py_resumed(state), thrown)
  delegate.value = item
  if not _is(item, "pending"): return true
  delegate.value = none
  if not delegate.step: delegate.value = inner.state.result
  return false

// What `asend` and its kin give. Nothing happens until it is awaited.
REQUEST = py_class("builtins", "async_generator_asend", _members("py_request"), OBJECT)

fn py_request(action): return {action = action, cls = REQUEST}

py_request___is_nameless = true

fn py_request____await__(self):
  action = self.action or _refuse("awaiting a request to a generator twice")
  self.action = none
  return action()

async_generator___attributes = (
  " aclose ag_await ag_code ag_frame ag_running ag_suspended asend athrow ")

fn async_generator____aiter__(self): return self
fn async_generator____anext__(self): return async_generator__asend(self, none)
fn async_generator__asend(self, sent): return py_request(fn(): generator__send(self, sent))
fn async_generator__aclose(self): return py_request(fn(): py_close(self))

fn async_generator__athrow(self, raised):
  fn action():
    if self.state.phase != "finished": return generator__throw(self, raised)
  return py_request(action)
