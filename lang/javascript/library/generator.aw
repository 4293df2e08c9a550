// Generators, plain and async, and `for await`.
//
// The body of either kind is a plain generator of the machine, which takes the `state` below. When it
// goes on after a `yield`, `mode` says whether it was asked for "next", "throw" or "return", and `value`
// with what. It leaves what it returns in `result`. An async one awaits on the stack of the task that
// serves its requests.

fn new_generator_state(body, name, is_async):
  state = {shown = name, frame = none, stage = "new", mode = "next", value = none, result = none,
           is_async = is_async, requests = [], cursor = none}
  state.frame = body(state)
  return state

// Runs the body to its next `yield`, and gives that item; or `pending` at its end.
fn resume_generator(state, mode, value):
  if state.stage == "running": throw type_error("Generator is already running")
  if state.stage == "done" or (state.stage == "new" and mode != "next"):
    state.stage, state.frame, state.result = "done", none, none
    if mode == "throw": throw value
    if mode == "return": state.result = value
    return pending
  state.stage, state.mode, state.value = "running", mode, value
  item = pending
  try: item = _resume(state.frame)
  finally: state.stage = _same(item, pending) and "done" or "paused"
  return item

fn generator_result(state, mode, value):
  item = resume_generator(state, mode, value)
  if _same(item, pending): return iteration_result(state.result, true)
  return iteration_result(item, false)

// The body calls these two after each `yield`.

fn is_told_to_return(state):
  if state.mode == "return" and state.is_async:
    try: state.value = await awaitable(state.value)
    catch reason: state.mode, state.value = "throw", reason
  if state.mode == "return": state.result = state.value
  return state.mode == "return"

fn sent_value(state):
  if state.mode == "throw": throw state.value
  return state.value

// `yield*`

fn begin_delegation(state, source):
  state.mode, state.value = "next", none
  if state.is_async: return async_iterator_of(source, none)
  if is_nullish(source): throw type_error(none)
  return result_object(invoke(source, ITERATOR, []))

// Passes the request on. Gives the item to yield, or `pending` once the iterator is done.
fn delegate(state, iterator):
  if state.mode == "return" and not is_told_to_return(state):
    _refuse("`return` with a rejected promise during `yield*`, where V8 departs from the standard,")
  method = get(iterator, state.mode)
  if is_nullish(method) and state.mode == "return": return pending
  if is_nullish(method): _refuse("`yield*` of an iterator without `" + state.mode + "`")
  result = call(method, iterator, [state.value])
  if state.is_async: result = await awaitable(result)
  if not truthy(get(result_object(result), "done")): return get(result, "value")
  state.value = get(result, "value")
  if state.mode == "throw": state.mode = "next"
  return pending

fn delegate_has_returned(state):
  if state.mode == "return": state.result = state.value
  return state.mode == "return"

Generator___methods = "next return throw @toStringTag"

fn new_generator(body, name):
  prototype = INTRINSICS.get("Generator") or new_prototype("Generator", iterator_prototype(), _members("Generator"))
  state = new_generator_state(body, name, false)
  state.cursor = fn(): new_cursor(fn(): resume_generator(state, "next", none),
                                  fn(): resume_generator(state, "return", none))
  return new_object(name, "Generator", prototype, state)

fn Generator__next(this, value):
  return generator_result(data_of(this, "Generator"), "next", value)

fn Generator__return(this, value):
  return generator_result(data_of(this, "Generator"), "return", value)

fn Generator__throw(this, value):
  return generator_result(data_of(this, "Generator"), "throw", value)

AsyncGenerator___methods = "next return throw @asyncIterator @toStringTag"

fn new_async_generator(body, name):
  prototype = INTRINSICS.get("AsyncGenerator") or new_prototype("AsyncGenerator", object_prototype(),
                                                                _members("AsyncGenerator"))
  return new_object(name, "AsyncGenerator", prototype, new_generator_state(body, name, true))

fn request_of_generator(generator, mode, value):
  state = data_of(generator, "AsyncGenerator")
  settle, answer = promise()
  state.requests.append([mode, value, settle, answer])
  if len(state.requests) == 1: detach generator__next(state)
  return answer

// Serves the requests in their order, and goes straight on from one to the next.
async fn generator__next(state):
  while state.requests:
    mode, value, settle, answer = state.requests[0]
    try:
      if mode == "return" and state.stage != "paused":
        state.stage = "done"
        value = await awaitable(value)
      settle(generator_result(state, mode, value))
    catch reason:
      _reject(answer, reason)
    state.requests.pop(0)

fn AsyncGenerator__next(this, value):
  return request_of_generator(this, "next", value)

fn AsyncGenerator__return(this, value):
  return request_of_generator(this, "return", value)

fn AsyncGenerator__throw(this, value):
  return request_of_generator(this, "throw", value)

fn AsyncGenerator__asyncIterator(this):
  return this

// `for await`

fn async_iterator_of(source, text):
  if is_nullish(source): throw type_error(none)
  method = get(source, ASYNC_ITERATOR)
  if not is_nullish(method): return result_object(call(method, source, []))
  if not is_iterable(source): throw type_error(text and text + " is not async iterable")
  iterator = result_object(invoke(source, ITERATOR, []))
  methods = {}
  for mode in ["next", "return", "throw"]:
    methods[mode] = native(fn(arguments): detach iterator__next(iterator, mode, arguments), mode)
  return object_with(methods)

// A request of a plain iterator that stands in for an async one: each item is awaited.
async fn iterator__next(iterator, mode, arguments):
  method = get(iterator, mode)
  if is_nullish(method) and mode == "return": return iteration_result((arguments + [none])[0], true)
  result = result_object(call(method, iterator, arguments))
  is_done = truthy(get(result, "done"))
  item = get(result, "value")
  try:
    return iteration_result(await awaitable(item), is_done)
  catch reason:
    if not is_done and mode != "return": abandon_cursor(protocol_cursor(iterator))
    throw reason

// Its cursor awaits.
fn iterate_async(source, text):
  iterator = async_iterator_of(source, text)
  next = get(iterator, "next")
  fn step():
    result = result_object(await awaitable(call(next, iterator, [])))
    if truthy(get(result, "done")): return pending
    return get(result, "value")
  fn stop():
    method = get(iterator, "return")
    if not is_nullish(method): result_object(await awaitable(call(method, iterator, [])))
  return new_cursor(step, stop)
