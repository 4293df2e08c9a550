// After asyncio.Condition. A waiter is an event. The guard covers what a cancelled waiter changes
// without the lock.
fn condition():
  lock = mutex()
  guard = sync_mutex()
  waiters = []
  is_held = false
  abandoned = 0 // waits that were dropped, as in Rust, and so never took the lock back

  async fn acquire():
    await lock.acquire()
    is_held = true

  fn release():
    with guard:
      if abandoned > 0:
        abandoned -= 1
        return
    if not is_held: throw "cannot release a condition that is not acquired"
    is_held = false
    lock.release()

  fn notify(n = 1):
    if not is_held: throw "cannot notify on a condition that is not acquired"
    for i in range(n):
      with guard: turn = _take_waiter(waiters)
      if not turn: return
      turn.set()

  fn notify_all(): notify(len(waiters))

  fn abandon(turn):
    with guard:
      _remove(waiters, turn)
      abandoned += 1

  async fn wait():
    if not is_held: throw "cannot wait on a condition that is not acquired"
    turn = event()
    with guard: waiters.append(turn)
    release()
    has_lock = false
    defer has_lock or abandon(turn)

    cancellation = none
    try:
      await turn.wait()
    catch Cancelled as e:
      cancellation = e
      with guard: _remove(waiters, turn)
    while not has_lock:
      try:
        if is_cancelled(): await shield(lock.acquire())
        else: await lock.acquire()
        has_lock, is_held = true, true
      catch Cancelled as e:
        cancellation = e

    // A notification may have been meant for this waiter, so another gets it.
    if cancellation:
      notify()
      throw cancellation

  async fn wait_for(holds):
    while not holds(): await wait()

  return {acquire = acquire, release = release, wait = wait, wait_for = wait_for,
          notify = notify, notify_all = notify_all}
