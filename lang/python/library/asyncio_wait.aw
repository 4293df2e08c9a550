// wait and as_completed. Both leave their tasks running, and hear of each end by a callback.

asyncio__FIRST_COMPLETED = "FIRST_COMPLETED"
asyncio__FIRST_EXCEPTION = "FIRST_EXCEPTION"
asyncio__ALL_COMPLETED = "ALL_COMPLETED"

// The items of an iterable, each once.
fn distinct_items(iterable):
  if py_type(iterable).name == "set": return py_members(iterable)
  return py_members(py_set(py_list(iterable)))

fn futures_to_wait_for(fs, return_when):
  if _is(fs, "coroutine task promise"):
    throw py_error(builtins__TypeError, "expect a list of futures, not " + py_type_name(fs))
  if not py_truth(fs): throw py_error(builtins__ValueError, "Set of Tasks/Futures is empty.")
  if return_when not in ["FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"]:
    throw py_error(builtins__ValueError, "Invalid return_when value: " + py_str(return_when))
  futures = distinct_items(fs)
  for future_ in futures:
    if _is(future_, "coroutine"):
      throw py_error(builtins__TypeError, "Passing coroutines is forbidden, use tasks explicitly.")
    if not _is(future_, "task promise"): _refuse("wait() for a " + py_type_name(future_))
  if not futures: _refuse("wait() for an empty iterator")
  return futures

async fn asyncio__wait(fs, timeout_ = none, return_when = "ALL_COMPLETED"):
  futures = futures_to_wait_for(fs, return_when)
  enough = event()
  timer = timeout_ != none and after(seconds_of(timeout_), fn(): enough.set())
  left = len(futures)

  fn count_ending(future_):
    left -= 1
    if left == 0 or return_when == "FIRST_COMPLETED": enough.set()
    if return_when == "FIRST_EXCEPTION" and future_state(future_) == "failed": enough.set()

  watches = []
  for future_ in futures: watches.append(watch_future(future_, fn(): count_ending(future_)))
  defer stop_waiting(watches, timer)
  await enough.wait()

  done, unfinished = [], []
  for future_ in futures:
    if Future__done(future_): done.append(future_)
    else: unfinished.append(future_)
  return py_tuple([py_set(done), py_set(unfinished)])

fn stop_waiting(watches, timer):
  for watch in watches: stop_watching(watch)
  if timer: cancel timer

AS_COMPLETED = py_class("asyncio.tasks", "_AsCompletedIterator", _members("as_completed"), OBJECT)

// `ended` is a queue of the futures that have ended, and of a none for each that has timed out.
fn asyncio__as_completed(fs, timeout_ = none):
  if py_is_awaitable(fs):
    throw py_error(builtins__TypeError, "expects an iterable of awaitables, not " + py_type_name(fs))
  asyncio__get_event_loop()
  awaitables = distinct_items(fs)
  for awaitable in awaitables:
    if _is(awaitable, "coroutine"):
      awaitables = async_set_order(awaitables)
      break

  ended = Queue____new__(asyncio__Queue)
  unreported, watches, timer = len(awaitables), [], none

  fn report(future_):
    if unreported == 0: return
    unreported -= 1
    Queue__put_nowait(ended, future_)
    if unreported == 0: stop_waiting(watches, timer)

  fn time_out():
    while unreported > 0: report(none)

  futures = []
  for awaitable in awaitables: futures.append(asyncio__ensure_future(awaitable))
  for future_ in futures: watches.append(watch_future(future_, fn(): report(future_)))
  if futures and timeout_ != none: timer = after(seconds_of(timeout_), time_out)
  return {left = len(futures), cls = AS_COMPLETED, ended = ended}

fn next_completed(iterator):
  future_ = take_from_queue(iterator.ended)
  if not future_: throw py_error(builtins__TimeoutError)
  return future_

async fn as_completed___wait_for_one(self): return Future__result(next_completed(self))

fn as_completed____iter__(self): return self

fn as_completed___steps(self):
  fn step():
    if self.left == 0: return pending
    self.left -= 1
    return as_completed___wait_for_one(self)
  return step

fn as_completed____next__(self):
  if self.left == 0: throw py_error(builtins__StopIteration)
  return as_completed___steps(self)()

fn as_completed____aiter__(self): return self

fn as_completed____anext__(self):
  if self.left == 0: throw py_error(builtins__StopAsyncIteration)
  self.left -= 1
  return next_completed(self)
