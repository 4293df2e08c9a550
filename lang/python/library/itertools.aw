// `itertools`.

itertools____name__ = "itertools"

fn itertools__count(start = 0, step = 1):
  fn next():
    current, start = start, py_add(start, step)
    return current
  return py_iterator("count", next)

fn itertools__repeat(object, times = none):
  fn step():
    if _is(times, "none"): return object
    times = py_index(times) - 1
    if times < 0: return pending
    return object
  return py_iterator("repeat", step)

fn itertools__cycle(iterable):
  inner, seen, i = py_steps(iterable), [], -1
  fn step():
    item = pending
    if i < 0: item = inner()
    if not _is(item, "pending"):
      seen.append(item)
      return item
    if not seen: return pending
    i = (i + 1) % len(seen)
    return seen[i]
  return py_iterator("cycle", step)

itertools__chain = py_class("itertools", "chain", _members("chain"), OBJECT)

fn chain____new__(cls, rest): return chain__from_iterable(rest)

fn chain__from_iterable(iterables):
  outer, inner = py_steps(iterables), none
  fn step():
    while true:
      if inner:
        item = inner()
        if not _is(item, "pending"): return item
      iterable = outer()
      if _is(iterable, "pending"): return pending
      inner = py_steps(iterable)
  return py_iterator("chain", step)

fn itertools__islice(iterable, first, rest):
  start, stop, stride = _slice(rest and [first] + rest + [none] or [none, first, none], 0, 3)
  start, stride = start or 0, _is(stride, "none") and 1 or stride
  if start < 0 or stride < 1 or (stop != none and stop < 0):
    _refuse("calling `islice` with these arguments")
  inner, taken = py_steps(iterable), 0
  fn step():
    while taken < start or stop == none or taken < stop:
      item = inner()
      if _is(item, "pending"): break
      taken += 1
      if taken <= start: continue
      start += stride
      if stop != none and start > stop: start = stop
      return item
    return pending
  return py_iterator("islice", step)

fn itertools__takewhile(predicate, iterable):
  inner = py_steps(iterable)
  fn step():
    item = pending
    if inner: item = inner()
    if not _is(item, "pending") and py_truth(py_call(predicate, [item])): return item
    inner = none
    return pending
  return py_iterator("takewhile", step)

fn itertools__accumulate(iterable, func = none):
  total = pending
  fn add(item):
    if _is(total, "pending"): total = item
    else: total = py_call(func or py_add, [total, item])
    return total
  return py_mapped("accumulate", py_steps(iterable), add)

fn itertools__starmap(function, iterable):
  return py_mapped("starmap", py_steps(iterable),
                   fn(arguments): py_call(function, py_list(arguments)))

fn itertools__pairwise(iterable):
  inner, last = py_steps(iterable), pending
  fn step():
    if _is(last, "pending"): last = inner()
    if _is(last, "pending"): return pending
    before, last = last, inner()
    if _is(last, "pending"): return pending
    return py_tuple([before, last])
  return py_iterator("pairwise", step)

fn itertools__batched(iterable, n):
  if py_index(n) < 1: py_value_error("n must be at least one")
  inner = py_iterator("iterator", py_steps(iterable))
  fn step():
    batch = py_first_items(inner, n)
    return batch and py_tuple(batch) or pending
  return py_iterator("batched", step)

fn itertools__zip_longest(rest, fillvalue = none):
  steps = []
  for iterable in rest: steps.append(py_steps(iterable))
  fn step():
    items, has_any = [], false
    for inner in steps:
      items.append(inner())
      if _is(items[-1], "pending"): items[-1] = fillvalue
      else: has_any = true
    return has_any and py_tuple(items) or pending
  return py_iterator("zip_longest", step)

// Each tuple of one item from each pool whose places pass `fits(places so far, next place)`.
fn py_selections(name, pools, fits):
  chosen = [[]]
  for pool in pools:
    longer = []
    for places in chosen:
      for place in range(len(pool)):
        if fits(places, place): longer.append(places + [place])
    chosen = longer
  fn tuple_at(places):
    items = []
    for place in places: items.append(pools[len(items)][place])
    return py_tuple(items)
  return py_mapped(name, py_sequence_steps(chosen), tuple_at)

fn itertools__product(rest, repeat = 1):
  pools = []
  for iterable in rest: pools.append(py_list(iterable))
  return py_selections("product", py_repeat(pools, repeat), fn(places, place): true)

fn itertools__combinations(iterable, r):
  if py_index(r) < 0: py_value_error("r must be non-negative")
  return py_selections("combinations", py_repeat([py_list(iterable)], r),
                       fn(places, place): not places or place > places[-1])

fn itertools__permutations(iterable, r = none):
  pool = py_list(iterable)
  if _is(r, "none"): r = len(pool)
  if py_index(r) < 0: py_value_error("r must be non-negative")
  return py_selections("permutations", py_repeat([pool], r), fn(places, place): place not in places)
