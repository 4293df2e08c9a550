// Trio's locks, events and memory channels, which are the machine's own.

trio__Event = py_class("trio", "Event", _members("TrioEvent"), OBJECT)

fn TrioEvent____new__(cls): return {is_set = false, cls = cls, event = event()}

fn TrioEvent__is_set(self): return self.is_set

fn TrioEvent__set(self):
  self.is_set = true
  self.event.set()

async fn TrioEvent__wait(self): await self.event.wait()

trio__Lock = py_class("trio", "Lock", _members("TrioLock"), OBJECT)
trio__StrictFIFOLock = py_class("trio", "StrictFIFOLock", _members("TrioLock"), OBJECT)

fn TrioLock____new__(cls): return {mutex = mutex(), cls = cls}

fn TrioLock__locked(self): return _lock_state(self.mutex)[0] == 0

fn held_already(): return py_error(builtins__RuntimeError, "attempt to re-acquire an already held Lock")

fn TrioLock____aenter__(self):
  try: await self.mutex.acquire()
  catch Error:
    if _is_orphaned(self.mutex): _refuse("taking a Lock whose owner has ended")
    throw held_already()

async fn TrioLock__acquire(self): TrioLock____aenter__(self)

fn TrioLock__acquire_nowait(self):
  if _holds(self.mutex): throw held_already()
  if not _try_acquire(self.mutex): throw py_error(trio__WouldBlock)

fn TrioLock__release(self):
  try: self.mutex.release()
  catch: throw py_error(builtins__RuntimeError, "can't release a Lock you don't own")

fn TrioLock____aexit__(self, kind, exception, traceback): TrioLock__release(self)

fn TrioLock___release_if_dropped(self): TrioLock__release(self)

trio__Semaphore = py_class("trio", "Semaphore", _members("TrioSemaphore"), OBJECT)

fn TrioSemaphore____new__(cls, initial_value, max_value = none):
  if not _is(initial_value, "int") or not _is(max_value, "int none"): _refuse("such a value of a Semaphore")
  if initial_value < 0: throw py_error(builtins__ValueError, "initial value must be >= 0")
  if max_value != none and max_value < initial_value:
    throw py_error(builtins__ValueError, "max_values must be >= initial_value")
  return {semaphore = semaphore(initial_value), cls = cls, max_value = max_value}

fn TrioSemaphore__value(owner): return _lock_state(owner.semaphore)[0]

fn TrioSemaphore__max_value(owner): return owner.max_value

fn TrioSemaphore____aenter__(self): await self.semaphore.acquire()

async fn TrioSemaphore__acquire(self): await self.semaphore.acquire()

fn TrioSemaphore__acquire_nowait(self):
  if not _try_acquire(self.semaphore): throw py_error(trio__WouldBlock)

fn TrioSemaphore__release(self):
  if self.max_value != none and _lock_state(self.semaphore) == [self.max_value, 0]:
    throw py_error(builtins__ValueError, "semaphore released too many times")
  self.semaphore.release()

fn TrioSemaphore____aexit__(self, kind, exception, traceback): TrioSemaphore__release(self)

fn TrioSemaphore___release_if_dropped(self): TrioSemaphore__release(self)

trio__CapacityLimiter = py_class("trio", "CapacityLimiter", _members("CapacityLimiter"), OBJECT)

// `borrowers` has the tasks that hold a token.
fn CapacityLimiter____new__(cls, total_tokens):
  if not _is(total_tokens, "int"): _refuse("a CapacityLimiter whose total is a " + py_type_name(total_tokens))
  if total_tokens < 0: throw py_error(builtins__ValueError, "total_tokens must be >= 0")
  return {semaphore = semaphore(total_tokens), cls = cls, total = total_tokens, borrowers = {}}

fn CapacityLimiter__total_tokens(owner): return owner.total

fn CapacityLimiter__available_tokens(owner): return _lock_state(owner.semaphore)[0]

fn CapacityLimiter__borrowed_tokens(owner): return owner.total - _lock_state(owner.semaphore)[0]

fn check_not_borrowing(self):
  if _task() in self.borrowers:
    throw py_error(builtins__RuntimeError, "this borrower is already holding one of this CapacityLimiter's tokens")

fn CapacityLimiter____aenter__(self):
  if not is_cancelled(): check_not_borrowing(self)
  await self.semaphore.acquire()
  self.borrowers[_task()] = true

async fn CapacityLimiter__acquire(self): CapacityLimiter____aenter__(self)

fn CapacityLimiter__acquire_nowait(self):
  check_not_borrowing(self)
  TrioSemaphore__acquire_nowait(self)
  self.borrowers[_task()] = true

fn CapacityLimiter__release(self):
  if not self.borrowers.pop(_task(), false):
    throw py_error(builtins__RuntimeError, "this borrower isn't holding any of this CapacityLimiter's tokens")
  self.semaphore.release()

fn CapacityLimiter____aexit__(self, kind, exception, traceback): CapacityLimiter__release(self)

fn CapacityLimiter___release_if_dropped(self): CapacityLimiter__release(self)

trio__Condition = py_class("trio", "Condition", _members("TrioCondition"), OBJECT)

// Its waiters stand in the line of a semaphore without permits. A notification moves them to the
// line of the mutex, so they wake up holding that.
fn TrioCondition____new__(cls, lock = none):
  if lock == none: lock = TrioLock____new__(trio__Lock)
  if not _same(py_type(lock), trio__Lock): throw py_error(builtins__TypeError, "lock must be a trio.Lock")
  return {mutex = lock.mutex, cls = cls, line = semaphore(0), dropped = 0}

fn TrioCondition__locked(self): return TrioLock__locked(self)

fn TrioCondition____aenter__(self): TrioLock____aenter__(self)

async fn TrioCondition__acquire(self): TrioLock____aenter__(self)

fn TrioCondition__acquire_nowait(self): TrioLock__acquire_nowait(self)

fn TrioCondition__release(self): TrioLock__release(self)

fn TrioCondition____aexit__(self, kind, exception, traceback): TrioLock__release(self)

fn TrioCondition___release_if_dropped(self):
  if self.dropped > 0: self.dropped -= 1
  else: TrioLock__release(self)

fn count_dropped(self): self.dropped += 1

async fn TrioCondition__wait(self):
  if not _holds(self.mutex): throw py_error(builtins__RuntimeError, "must hold the lock to wait")
  has_lock = false
  self.mutex.release()
  defer has_lock or count_dropped(self)
  try:
    await self.line.acquire()
  catch Cancelled as raw:
    await shield(self.mutex.acquire())
    has_lock = true
    throw raw
  has_lock = true

fn TrioCondition__notify(self, n = 1):
  if not _holds(self.mutex): throw py_error(builtins__RuntimeError, "must hold the lock to notify")
  while n > 0 and _move_waiter(self.line, self.mutex): n -= 1

fn TrioCondition__notify_all(self): TrioCondition__notify(self, _lock_state(self.line)[1])

trio__EndOfChannel = py_exception_class("trio", "EndOfChannel", builtins__Exception)
trio__ClosedResourceError = py_exception_class("trio", "ClosedResourceError", builtins__Exception)
trio__BrokenResourceError = py_exception_class("trio", "BrokenResourceError", builtins__Exception)

CHANNEL_END = py_class("trio.abc", "AsyncResource", _members("MemoryChannel"), OBJECT)
trio__MemorySendChannel = py_class("trio", "MemorySendChannel", _members("MemorySendChannel"), CHANNEL_END)
trio__MemoryReceiveChannel = py_class("trio", "MemoryReceiveChannel", _members("MemoryReceiveChannel"), CHANNEL_END)

// The clones of an end share one `side`, which counts those that are open. Both sides keep both of
// the machine's ends, since Trio does not close a channel that has lost one. Each value travels in a
// list, to tell it from the none of a closed channel.
fn trio__open_memory_channel(max_buffer_size):
  if max_buffer_size == _float("inf"): max_buffer_size = 4294967295
  if not _is(max_buffer_size, "int"):
    throw py_error(builtins__TypeError, "max_buffer_size must be an integer or math.inf")
  if max_buffer_size < 0: throw py_error(builtins__ValueError, "max_buffer_size must be >= 0")
  shared = {ends = channel(max_buffer_size), first_closed = none}
  return py_tuple([new_end(trio__MemorySendChannel, {end = shared.ends[0], shared = shared, open = 0}),
                   new_end(trio__MemoryReceiveChannel, {end = shared.ends[1], shared = shared, open = 0})])

fn new_end(cls, side):
  side.open += 1
  return {is_closed = false, cls = cls, side = side, waiting = 0}

fn check_open(self):
  if self.is_closed: throw py_error(trio__ClosedResourceError)

fn MemoryChannel__clone(self):
  check_open(self)
  return new_end(self.cls, self.side)

fn MemoryChannel__close(self):
  if self.is_closed: return
  self.is_closed = true
  self.side.open -= 1
  if self.side.open > 0 and self.waiting > 0: _refuse("closing a clone of a channel while a task waits on it")
  if self.side.open > 0: return
  if not self.side.shared.first_closed: self.side.shared.first_closed = self.cls
  self.side.end.close()

// Whether a wait has ended because its own side was closed, and not the other.
fn was_closed_first(self): return _same(self.side.shared.first_closed, self.cls)

async fn MemoryChannel__aclose(self): MemoryChannel____aexit__(self, none, none, none)

fn MemoryChannel____enter__(self): return self

fn MemoryChannel____exit__(self, kind, exception, traceback): MemoryChannel__close(self)

fn MemoryChannel____aenter__(self): return self

fn MemoryChannel____aexit__(self, kind, exception, traceback):
  MemoryChannel__close(self)
  await yield_now()

// Opens a send or a receive, which notices a cancellation before it looks at its end.
fn begin_transfer(self):
  if self.is_closed and is_cancelled(): await yield_now()
  check_open(self)
  self.waiting += 1

async fn MemorySendChannel__send(self, value):
  begin_transfer(self)
  defer self.waiting -= 1
  try: await self.side.end.send([value])
  catch Error: throw py_error(was_closed_first(self) and trio__ClosedResourceError or trio__BrokenResourceError)

fn MemorySendChannel__send_nowait(self, value):
  check_open(self)
  answer = _try_send(self.side.end, [value])
  if answer == none: throw py_error(trio__BrokenResourceError)
  if _same(answer, pending): throw py_error(trio__WouldBlock)

// The next value in its list, or none at the end.
fn receive_parcel(self):
  begin_transfer(self)
  defer self.waiting -= 1
  try: return await self.side.end.recv()
  catch Error:
    if was_closed_first(self): throw py_error(trio__ClosedResourceError)

fn open_parcel(parcel, end_class):
  if not parcel: throw py_error(end_class)
  return parcel[0]

async fn MemoryReceiveChannel__receive(self): return open_parcel(receive_parcel(self), trio__EndOfChannel)

fn MemoryReceiveChannel__receive_nowait(self):
  check_open(self)
  parcel = _try_receive(self.side.end)
  if _same(parcel, pending): throw py_error(trio__WouldBlock)
  return open_parcel(parcel, trio__EndOfChannel)

fn MemoryReceiveChannel____aiter__(self): return self

fn MemoryReceiveChannel____anext__(self): return open_parcel(receive_parcel(self), builtins__StopAsyncIteration)
