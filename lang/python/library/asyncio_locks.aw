// asyncio's locks, events, conditions and barriers, on the machine's mutex, semaphore and event.

// Each of these belongs to the first loop on which it makes a task wait.
fn bind_to_loop(self):
  if not self.loop: self.loop = running_loop()
  if not _same(self.loop, running_loop()): _refuse("waiting for one " + self.cls.name + " on two event loops")

asyncio__Lock = py_class("asyncio.locks", "Lock", _members("Lock"), OBJECT)

// A lock that has been handed to a waiter is not `is_locked` until that waiter has run.
fn Lock____new__(cls): return {mutex = mutex(), cls = cls, is_locked = false, loop = none}

fn Lock__locked(self): return self.is_locked

fn Lock____aenter__(self):
  if self.is_locked: bind_to_loop(self)
  try: await self.mutex.acquire()
  catch Error as text: throw py_error(builtins__RuntimeError, text)
  self.is_locked = true

async fn Lock__acquire(self):
  Lock____aenter__(self)
  return true

fn Lock__release(self):
  if not self.is_locked: throw py_error(builtins__RuntimeError, "Lock is not acquired.")
  try: self.mutex.release()
  catch text: throw py_error(builtins__RuntimeError, text)
  self.is_locked = false

fn Lock____aexit__(self, kind, exception, traceback): Lock__release(self)

fn Lock___release_if_dropped(self): Lock__release(self)

asyncio__Semaphore = py_class("asyncio.locks", "Semaphore", _members("Semaphore"), OBJECT)
asyncio__BoundedSemaphore = py_class("asyncio.locks", "BoundedSemaphore", _members("BoundedSemaphore"), asyncio__Semaphore)

fn check_permits(value):
  if not _is(value, "int"): _refuse("a semaphore whose value is a " + py_type_name(value))
  if value < 0: throw py_error(builtins__ValueError, "Semaphore initial value must be >= 0")
  return value

fn Semaphore____new__(cls, value = 1): return {semaphore = semaphore(check_permits(value)), cls = cls}

fn BoundedSemaphore____new__(cls, value = 1):
  return {semaphore = semaphore(check_permits(value), value), cls = cls}

fn Semaphore___value(owner): return _lock_state(owner.semaphore)[0]

fn Semaphore__locked(self):
  permits, waiters = _lock_state(self.semaphore)
  return permits == 0 or waiters > 0

fn Semaphore____aenter__(self): await self.semaphore.acquire()

async fn Semaphore__acquire(self):
  await self.semaphore.acquire()
  return true

fn Semaphore__release(self):
  try: self.semaphore.release()
  catch: throw py_error(builtins__ValueError, "BoundedSemaphore released too many times")

fn Semaphore____aexit__(self, kind, exception, traceback): Semaphore__release(self)

fn Semaphore___release_if_dropped(self): Semaphore__release(self)

fn BoundedSemaphore___release_if_dropped(self): Semaphore__release(self)

asyncio__Event = py_class("asyncio.locks", "Event", _members("Event"), OBJECT)

// The machine's event stays set, so clearing takes a new one.
fn Event____new__(cls): return {is_set = false, cls = cls, event = event(), loop = none}

fn Event__is_set(self): return self.is_set

fn Event__set(self):
  self.is_set = true
  self.event.set()

fn Event__clear(self):
  if self.is_set: self.is_set, self.event = false, event()

async fn Event__wait(self):
  if not self.is_set: bind_to_loop(self)
  await self.event.wait()
  return true

asyncio__Condition = py_class("asyncio.locks", "Condition", _members("Condition"), OBJECT)

// A waiter is an event. `dropped` counts the waits that were dropped, and never took the lock back.
fn Condition____new__(cls, lock = none):
  if lock == none: lock = Lock____new__(asyncio__Lock)
  if not _same(py_type(lock), asyncio__Lock): _refuse("a Condition on a " + py_type_name(lock))
  return {lock = lock, cls = cls, waiters = [], dropped = 0, loop = none}

fn Condition__locked(self): return self.lock.is_locked

fn Condition____aenter__(self): Lock____aenter__(self.lock)

async fn Condition__acquire(self):
  Lock____aenter__(self.lock)
  return true

fn Condition__release(self): Lock__release(self.lock)

fn Condition____aexit__(self, kind, exception, traceback): Lock__release(self.lock)

fn Condition___release_if_dropped(self):
  if self.dropped > 0: self.dropped -= 1
  else: Lock__release(self.lock)

fn wake_waiters(waiters, count):
  for i in range(count):
    turn = _take_waiter(waiters)
    if not turn: return
    turn.set()

fn Condition__notify(self, n = 1):
  if not self.lock.is_locked: throw py_error(builtins__RuntimeError, "cannot notify on un-acquired lock")
  wake_waiters(self.waiters, n)

fn Condition__notify_all(self): Condition__notify(self, len(self.waiters))

fn count_dropped_wait(self, turn):
  _remove(self.waiters, turn)
  self.dropped += 1

// Takes the lock whatever happens, and gives the last cancellation that came meanwhile, or none.
fn take_lock_back(lock):
  cancellation = none
  while true:
    try:
      if is_cancelled(): await shield(Lock__acquire(lock))
      else: Lock____aenter__(lock)
      return cancellation
    catch Cancelled as raw:
      cancellation = raw

fn wait_for_notice(self):
  if not self.lock.is_locked: throw py_error(builtins__RuntimeError, "cannot wait on un-acquired lock")
  bind_to_loop(self)
  turn, has_lock, cancellation = event(), false, none
  self.waiters.append(turn)
  Lock__release(self.lock)
  defer has_lock or count_dropped_wait(self, turn)
  try:
    await turn.wait()
  catch Cancelled as raw:
    cancellation = raw
    _remove(self.waiters, turn)
  cancellation = take_lock_back(self.lock) or cancellation
  has_lock = true

  // A notification may have been meant for this waiter, so another gets it.
  if cancellation:
    wake_waiters(self.waiters, 1)
    throw cancellation

async fn Condition__wait(self):
  wait_for_notice(self)
  return true

async fn Condition__wait_for(self, predicate):
  while true:
    result = py_call(predicate, [])
    if py_truth(result): return result
    wait_for_notice(self)

asyncio__Barrier = py_class("asyncio.locks", "Barrier", _members("Barrier"), OBJECT)
asyncio__BrokenBarrierError = py_exception_class("asyncio.exceptions", "BrokenBarrierError", builtins__RuntimeError)

// `state` is "filling", "draining" once all have come, "resetting" or "broken".
fn Barrier____new__(cls, parties):
  if not _is(parties, "int"): _refuse("a Barrier whose parties are a " + py_type_name(parties))
  if parties < 1: throw py_error(builtins__ValueError, "parties must be >= 1")
  return {state = "filling", cls = cls, parties = parties, count = 0,
          changed = Condition____new__(asyncio__Condition)}

fn Barrier__parties(owner): return owner.parties

fn Barrier__n_waiting(owner): return owner.state == "filling" and owner.count or 0

fn Barrier__broken(owner): return owner.state == "broken"

fn change_barrier(self, state):
  self.state = state
  wake_waiters(self.changed.waiters, len(self.changed.waiters))

fn leave_barrier(self):
  self.count -= 1
  if self.count == 0: change_barrier(self, self.state == "broken" and "broken" or "filling")

fn Barrier____aenter__(self):
  Condition____aenter__(self.changed)
  defer Condition___release_if_dropped(self.changed)
  while self.state == "draining" or self.state == "resetting": wait_for_notice(self.changed)
  if self.state == "broken": throw py_error(asyncio__BrokenBarrierError, "Barrier aborted")

  index = self.count
  self.count += 1
  defer leave_barrier(self)
  if self.count == self.parties: change_barrier(self, "draining")
  while self.state == "filling": wait_for_notice(self.changed)
  if self.state != "draining": throw py_error(asyncio__BrokenBarrierError, "Abort or reset of barrier")
  return index

fn Barrier____aexit__(self, kind, exception, traceback): pass

async fn Barrier__wait(self): return Barrier____aenter__(self)

async fn Barrier__reset(self):
  Condition____aenter__(self.changed)
  change_barrier(self, self.count > 0 and "resetting" or "filling")
  Condition__release(self.changed)

async fn Barrier__abort(self):
  Condition____aenter__(self.changed)
  change_barrier(self, "broken")
  Condition__release(self.changed)
