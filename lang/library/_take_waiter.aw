// Takes the first event out of the list whose waiter has not been cancelled, or gives none.
fn _take_waiter(waiters):
  for i in range(len(waiters)):
    if not _is_abandoned(waiters[i]): return waiters.pop(i)
