// Promises. One that an async function or `then` gives is the machine's task, and one that the program
// settles itself is the machine's promise. The machine adopts those by itself; thenables are done here.

Promise___statics = "all allSettled any race resolve reject withResolvers try"
Promise___methods = "then catch finally @toStringTag"

fn promise_prototype():
  return INTRINSICS.get("Promise") or new_prototype("Promise", object_prototype(), _members("Promise"))

fn global__Promise(owner):
  return class_of(promise_prototype())

fn Promise___call():
  throw type_error("Promise constructor cannot be invoked without 'new'")

// Each static method makes its promise with its `this`, so `values.map(Promise.resolve)` fails.
fn Promise___guard(class, method):
  fn guarded(this, arguments):
    if not is_object(this): throw type_error(none)
    if not _same(this, class): _refuse("a subclass of `Promise`")
    return call(method, this, arguments)
  return native(guarded, method.shown)

fn Promise___new(this, executor):
  refuse_subclass(this, promise_prototype())
  if not is_kind(executor, "function"):
    is_simple = _is(executor, "none bool int")
    throw type_error(is_simple and f"Promise resolver {to_string(executor)} is not a function" or none)
  settle, result = promise()
  run_executor(executor, none, fn(value): resolve_promise(settle, result, value),
               fn(reason): _reject(result, reason))
  return result

// The functions `resolve` and `reject`, of which only the first call counts.
fn resolving_functions(on_value, on_reason):
  is_resolved = false
  fn once(action):
    fn resolve(value):
      if is_resolved: return
      is_resolved = true
      action(value)
    return new_function(resolve, "", "native", false, 1, false, 1)
  return [once(on_value), once(on_reason)]

fn run_executor(executor, this, on_value, on_reason):
  functions = resolving_functions(on_value, on_reason)
  try: ignored = call(executor, this, functions)
  catch reason: functions[1].code(reason)

// The `then` of a thenable, or none.
fn then_of(value):
  if not _is(value, "record") or not _is(value.props, "map"): return none
  then = get(value, "then")
  if is_kind(then, "function"): return then

fn cycle_error():
  return type_error("Chaining cycle detected for promise #<Promise>")

fn resolve_promise(settle, result, value):
  if _same(value, result): return _reject(result, cycle_error())
  try: then = then_of(value)
  catch reason: return _reject(result, reason)
  if then: detach thenable__then(then, value, settle, result)
  else: settle(value)

async fn thenable__then(then, thenable, settle, result):
  await yield_now()
  run_executor(then, thenable, fn(value): resolve_promise(settle, result, value),
               fn(reason): _reject(result, reason))

fn Promise__resolve(value):
  if is_promise(value): return value
  settle, result = promise()
  resolve_promise(settle, result, value)
  return result

fn Promise__reject(reason):
  settle, result = promise()
  _reject(result, reason)
  return result

// The operand of an `await`.
fn awaitable(value):
  if _is(value, "task promise coroutine"): return value
  if not _is(value, "record") and _on_event_loop(): return value
  return Promise__resolve(value)

// What a task returns. For a thenable the task waits here, and ends inside the call that resolves it.
fn adopted(value):
  then = then_of(value)
  if not then: return value
  await yield_now()
  task = _current()
  wake, woken = promise()
  outcome = none
  is_waiting = false
  fn finish(is_value, result):
    outcome = [is_value, result]
    wake()
    if is_waiting: _run_now(task)
  run_executor(then, value, fn(result): finish(true, result), fn(reason): finish(false, reason))
  is_waiting = outcome == none
  if is_waiting: await woken
  if not outcome[0]: throw outcome[1]
  return adopted(outcome[1])

// The wait above would hold up a `finally`, and a `catch` would see the thenable's error.
fn adopted_inside_try(value):
  if then_of(value): _refuse("returning a thenable from inside `try` in an async function")
  return value

fn subscribe(source, on_value, on_reason):
  call_site = {shown = "then", has_returned = false}
  task = detach promise__then(source, on_value, on_reason, call_site)
  call_site.has_returned = true
  return task

// Each handler is a closure or none. It is never called inside `then`, although on some runtimes an
// await of a settled promise goes straight on.
async fn promise__then(source, on_value, on_reason, call_site):
  handler = on_value
  if on_reason:
    try: value = await source
    catch reason: handler, value = on_reason, reason
  else:
    value = await source
  if not call_site.has_returned: await yield_now()
  if not handler: return value
  value = handler(value)
  if _is(value, "task") and _same(value, _current()): throw cycle_error()
  return adopted(value)

fn handler_of(function):
  if is_kind(function, "function"): return fn(value): call(function, none, [value])

fn Promise__then(this, on_value, on_reason):
  if not is_promise(this): throw type_error(none)
  return subscribe(this, handler_of(on_value), handler_of(on_reason))

fn Promise__catch(this, on_reason):
  return Promise__then(this, none, on_reason)

fn rethrow(reason):
  throw reason

fn Promise__finally(this, action):
  if not is_kind(action, "function"): return Promise__then(this, none, none)
  fn act_then(finish):
    return subscribe(Promise__resolve(call(action, none, [])), finish, none)
  return subscribe(this, fn(value): act_then(fn(ignored): value),
                   fn(reason): act_then(fn(ignored): rethrow(reason)))

fn Promise__withResolvers():
  settle, result = promise()
  resolve, reject = resolving_functions(fn(value): resolve_promise(settle, result, value),
                                        fn(reason): _reject(result, reason))
  return object_with({"promise": result, "resolve": resolve, "reject": reject})

fn Promise__try(function, arguments):
  settle, result = promise()
  try: resolve_promise(settle, result, call(function, none, tail(arguments, 1)))
  catch reason: _reject(result, reason)
  return result

// Combinators.

// The operands for the machine's `join` or `race`; or none, if those would not take the same turns.
fn plain_operands(source):
  if not _is(source, "list") or len(source) == 0: return none
  operands = []
  for item in source:
    if _is(item, "record") and _is(item.props, "map") and owner_of(item, "then"): return none
  for item in list_of(source, none): operands.append(Promise__resolve(item))
  return operands

async fn promise__all(operands):
  _settle_in_job()
  try: return await join(operands)
  catch reason: throw first_reason(reason)

async fn promise__race(operands):
  _settle_in_job()
  try: return await race(operands)
  catch reason: throw first_reason(reason)

// Trio's `join` and `race` throw their errors as a group.
fn first_reason(reason):
  if _is(reason, "error") and reason.kind == "ErrorGroup" and reason.errors: return reason.errors[0]
  return reason

// Subscribes to each item. `on_item(is_value, value, record, resolve, reject)` hears of each, and may
// `record` something in its place. Once all have, `on_all(records, resolve, reject)` is called.
fn combine(source, on_item, on_all):
  settle, result = promise()
  resolve, reject = resolving_functions(fn(value): resolve_promise(settle, result, value),
                                        fn(reason): _reject(result, reason))
  records = []
  missing = 1
  fn count_down():
    missing -= 1
    if missing == 0: on_all(records, resolve.code, reject.code)
  fn watch(item, index):
    fn record(value):
      records[index] = value
      count_down()
    records.append(none)
    missing += 1
    subscribe(Promise__resolve(item), fn(value): on_item(true, value, record, resolve.code, reject.code),
              fn(reason): on_item(false, reason, record, resolve.code, reject.code))
  try:
    cursor = iterate(source, none)
    item = advance(cursor)
    while not _same(item, pending):
      watch(item, len(records))
      item = advance(cursor)
    count_down()
  catch failure:
    reject.code(failure)
  return result

fn Promise__all(source):
  operands = plain_operands(source)
  if operands: return promise__all(operands)
  return combine(source, fn(is_value, value, record, resolve, reject): (is_value and record or reject)(value),
                 fn(records, resolve, reject): resolve(records))

fn Promise__race(source):
  operands = plain_operands(source)
  if operands: return promise__race(operands)
  return combine(source, fn(is_value, value, record, resolve, reject): (is_value and resolve or reject)(value),
                 fn(records, resolve, reject): none)

fn Promise__allSettled(source):
  fn on_item(is_value, value, record, resolve, reject):
    if is_value: record(object_with({"status": "fulfilled", "value": value}))
    else: record(object_with({"status": "rejected", "reason": value}))
  return combine(source, on_item, fn(records, resolve, reject): resolve(records))

fn Promise__any(source):
  fn on_all(reasons, resolve, reject):
    failure = new_error("AggregateError", "All promises were rejected")
    define(failure, "errors", reasons, "hidden")
    reject(failure)
  return combine(source, fn(is_value, value, record, resolve, reject): (is_value and resolve or record)(value),
                 on_all)
