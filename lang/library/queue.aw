// After asyncio.Queue. A waiter is an event. The guard makes each change one step to other threads,
// and no event is set under it, since C# would run the waiter there and then.
fn queue(n = 0):
  is_bounded = n > 0
  guard = sync_mutex()
  items, getters, putters = [], [], []
  unfinished = 0
  finished = none

  fn size(): return len(items)
  fn empty(): return size() == 0
  fn full(): return is_bounded and size() >= n

  // Puts the item if there is room. If there is not, `turn` joins the line, unless it is none.
  fn try_put(item, turn):
    with guard:
      if full():
        if turn: putters.append(turn)
        return false
      items.append(item)
      if unfinished == 0: finished = event()
      unfinished += 1
      getter = _take_waiter(getters)
    if getter: getter.set()
    return true

  // Likewise, but it gives a list of the item, or an empty one.
  fn try_get(turn):
    with guard:
      if empty():
        if turn: getters.append(turn)
        return []
      item = items.pop(0)
      putter = _take_waiter(putters)
    if putter: putter.set()
    return [item]

  // A waiter that is cancelled after it was woken passes its turn on.
  fn give_up(waiters, turn, is_blocked):
    with guard:
      if _remove(waiters, turn) or is_blocked(): return
      heir = _take_waiter(waiters)
    if heir: heir.set()

  async fn put(item):
    turn = event()
    while not try_put(item, turn):
      is_waiting = true
      defer is_waiting and give_up(putters, turn, full)
      await turn.wait()
      is_waiting, turn = false, event()

  async fn get():
    while true:
      turn = event()
      for item in try_get(turn): return item
      is_waiting = true
      defer is_waiting and give_up(getters, turn, empty)
      await turn.wait()
      is_waiting = false

  fn put_nowait(item):
    if not try_put(item, none): throw "the queue is full"

  fn get_nowait():
    for item in try_get(none): return item
    throw "the queue is empty"

  fn task_done():
    with guard:
      if unfinished == 0: throw "task_done() was called more often than items were put"
      unfinished -= 1
      signal = unfinished == 0 and finished
    if signal: signal.set()

  async fn join():
    with guard: signal = unfinished > 0 and finished
    if signal: await signal.wait()

  return {put = put, get = get, put_nowait = put_nowait, get_nowait = get_nowait,
          task_done = task_done, join = join, size = size, empty = empty, full = full}
