// gather, shield and wait_for, which are the machine's join, shield and timeout.

GATHERING_FUTURE = py_class("asyncio.tasks", "_GatheringFuture", {}, asyncio__Future)

// The operands of the join. A coroutine that is given twice runs once.
fn gathered(awaitables, return_exceptions):
  asyncio__get_event_loop()
  operands, by_awaitable = [], {}
  for awaitable in awaitables:
    if not py_is_awaitable(awaitable): py_key(awaitable, "dict key")
    if awaitable not in by_awaitable: by_awaitable[awaitable] = as_operand(awaitable)
    operands.append(by_awaitable[awaitable])
  if not py_truth(return_exceptions): return operands
  if MESSAGED.task and _same(MESSAGED.task, _task()):
    _refuse("cancelling gather(return_exceptions=True) with a message")
  outcomes = []
  for operand in operands: outcomes.append(as_outcome(operand))
  return outcomes

fn as_outcome(operand):
  if _joins_by_callback(): return _stand_for(gather_result(operand))
  return _op(gather_result(operand))

// The operand's result, or its exception.
async fn gather_result(operand):
  try:
    return await operand
  catch Cancelled as raw:
    if is_cancelled(): throw raw
    message = _is(operand, "promise") and _note(operand) and _note(operand).message
    return py_exception(asyncio__CancelledError, [message or ""])
  catch raw:
    return py_caught(raw)

// Where a join or a shield starts at its call, its task is a future of that class. Where every call
// makes a task, it is a Task.
fn as_future(started, cls):
  if _is(started, "task"): _set_note(started, _joins_by_callback() and new_note(cls) or new_task_note(none))
  return started

fn asyncio__gather(rest, return_exceptions = false):
  return as_future(join(gathered(rest, return_exceptions)), GATHERING_FUTURE)

fn await_gather(rest, return_exceptions = false):
  return await join(gathered(rest, return_exceptions))

fn asyncio__shield(arg):
  inner = as_operand(arg)
  if asyncio__isfuture(inner) and Future__done(inner): return inner
  return as_future(shield(inner), asyncio__Future)

fn await_shield(arg):
  arg = as_operand(arg)
  return await shield(arg)

fn timeout_error():
  exception = py_error(builtins__TimeoutError)
  exception.cause = py_error(asyncio__CancelledError)
  exception.context = exception.cause
  exception.suppresses_context = true
  return exception

fn await_wait_for(fut, timeout_):
  if timeout_ == none: return py_await(fut)
  seconds = seconds_of(timeout_)
  if seconds <= 0: fut = as_operand(fut)
  elif _is(fut, "coroutine task promise"): fut = unless_used(fut)
  else: fut = _op(wrap_awaitable(fut))
  result = await timeout(seconds, fut, pending)
  if _same(result, pending): throw timeout_error()
  return result

async fn asyncio__wait_for(fut, timeout_): return await_wait_for(fut, timeout_)
