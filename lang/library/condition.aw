// After asyncio.Condition. A waiter is an event. The guard covers what a cancelled waiter changes
// without the lock.
fn condition():
  lock = mutex()
  guard = sync_mutex()
  waiters = []
  is_held = false
  owner = none // while it is held, if the profile's mutex knows its owner
  abandoned = 0 // waits that were dropped, as in Rust, and so never took the lock back

  fn check_held(action):
    if not is_held or owner != _lock_owner():
      throw "cannot " + action + " a condition that is not acquired"

  async fn acquire():
    await lock.acquire()
    is_held, owner = true, _lock_owner()

  fn release():
    with guard:
      if abandoned > 0:
        abandoned -= 1
        return
    check_held("release")
    is_held, owner = false, none
    lock.release()

  fn notify(n = 1):
    check_held("notify on")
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
    check_held("wait on")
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
        has_lock, is_held, owner = true, true, _lock_owner()
      catch Cancelled as e:
        cancellation = e

    // A notification may have been meant for this waiter, so another gets it.
    if cancellation:
      if _wait_notifies(): notify()
      throw cancellation

  async fn wait_for(holds):
    while not holds(): await wait()

  return {acquire = acquire, release = release, wait = wait, wait_for = wait_for,
          notify = notify, notify_all = notify_all}
