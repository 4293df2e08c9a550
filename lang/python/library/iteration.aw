// Iterators, unpacking, and the built-ins that take an iterable.

fn py_steps(iterable):
  if _is(iterable, "list string"): return py_sequence_steps(iterable)
  type = py_type(iterable)
  if not _is(py_lookup(type, "__iter__"), "record"):
    step = py_special(iterable, "_steps", [])
    if not _is(step, "pending"): return step
  if "object_steps" in PY_OPTIONAL: return PY_OPTIONAL["object_steps"](iterable)
  py_lacks(iterable, "", " object is not iterable")

// It sees what is appended meanwhile.
fn py_sequence_steps(sequence):
  i = 0
  fn step():
    if i >= len(sequence):
      sequence = ""
      return pending
    i += 1
    return sequence[i - 1]
  return step

// For the classes of the program.
fn py_optional__object_steps(iterable):
  iterator = py_special(iterable, "__iter__", [])
  if not _is(iterator, "pending"): return py_iterator_steps(iterator)
  if _is(py_lookup(py_type(iterable), "__getitem__"), "pending"):
    py_lacks(iterable, "", " object is not iterable")
  i = -1
  fn step():
    i += 1
    return py_unless_raised(builtins__IndexError, fn(): py_getitem(iterable, i))
  return step

fn py_iterator_steps(iterator):
  next = py_lookup(py_type(iterator), "__next__")
  if _is(next, "pending"): _refuse("an `__iter__` that gives no iterator")
  if _is(next, "function"): return py_special(iterator, "_steps", [])
  return fn(): py_unless_raised(builtins__StopIteration, fn(): py_special(iterator, "__next__", []))

// What the action gives, or `pending` if it raises an exception of that class.
fn py_unless_raised(type, action):
  try:
    return action()
  catch raw:
    place = _thrown_at()
    if not _is(raw, "record") or not py_isinstance(raw, type): _rethrow(raw, place)
    return pending

fn py_list(iterable):
  if _is(iterable, "list"): return iterable + []
  items, step = [], py_steps(iterable)
  while true:
    item = step()
    if _is(item, "pending"): return items
    items.append(item)

// As py_list, for a use in which the order does not matter.
fn py_unordered(iterable):
  items = py_special(iterable, "_unordered", [])
  if _is(items, "pending"): return py_list(iterable)
  return items

fn py_is_iterable(value):
  type = py_type(value)
  for name in ["_steps", "__iter__", "__getitem__"]:
    if not _is(py_lookup(type, name), "pending"): return true
  return _is(value, "list string")

// `[…, *iterable]`
fn py_spread(items, iterable):
  if _is(iterable, "list"): return items + iterable
  if not py_is_iterable(iterable): _refuse("`*` before a `" + py_type_name(iterable) + "`")
  return items + py_list(iterable)

fn py_unpack(value, count):
  items = value
  if py_is(value, TUPLE): items = value.items
  elif _is(value, "list"): items = value + []
  else: items = py_first_items(value, count + 1)
  if len(items) == count: return items
  if len(items) < count:
    py_value_error("not enough values to unpack (expected " + count + ", got " + len(items) + ")")
  is_sized = _is(value, "list") or py_is(value, TUPLE) or py_is_dict(value)
  py_value_error("too many values to unpack (expected " + count +
                 (is_sized and ", got " + builtins__len(value) or "") + ")")

fn py_first_items(iterable, most):
  if not py_is_iterable(iterable):
    py_check_operands(iterable, none, "=")
    py_type_error("cannot unpack non-iterable " + py_type_name(iterable) + " object")
  items, step = [], py_steps(iterable)
  while len(items) != most:
    item = step()
    if _is(item, "pending"): break
    items.append(item)
  return items

// The target at `star` gets a list of what the others leave.
fn py_unpack_starred(value, count, star):
  items = py_first_items(value, -1)
  if len(items) < count - 1:
    py_value_error("not enough values to unpack (expected at least " + (count - 1) + ", got " +
                   len(items) + ")")
  end = len(items) - (count - 1 - star)
  _splice(items, star, end, [_slice(items, star, end)])
  return items

ITERATOR = py_class("builtins", "iterator", _members("iterator"), OBJECT)

fn py_iterator(name, step): return {name = name, cls = ITERATOR, step = step}

iterator___is_nameless = true

fn iterator___steps(self): return self.step
fn iterator____iter__(self): return self

fn iterator____next__(self):
  item = self.step()
  if _is(item, "pending"): throw py_error(builtins__StopIteration)
  return item

fn builtins__iter(iterable, rest):
  if rest: return py_iterator("callable_iterator", py_steps_until(iterable, rest[0]))
  iterator = py_special(iterable, "__iter__", [])
  if _is(iterator, "pending"): return py_iterator("iterator", py_steps(iterable))
  return iterator

fn py_steps_until(function, sentinel):
  fn step():
    item = function and py_call(function, [])
    if function and not py_same_or_equal(item, sentinel): return item
    function = none
    return pending
  return step

fn builtins__next(iterator, rest):
  if _is(py_lookup(py_type(iterator), "__next__"), "pending"):
    py_lacks(iterator, "", " object is not an iterator")
  if not rest: return py_special(iterator, "__next__", [])
  item = py_iterator_steps(iterator)()
  if _is(item, "pending"): return rest[0]
  return item

fn builtins__enumerate(iterable, start = 0):
  inner, count = py_steps(iterable), py_index(start)
  fn step():
    item = inner()
    if _is(item, "pending"): return pending
    count += 1
    return py_tuple([count - 1, item])
  return py_iterator("enumerate", step)

// Steps that give a list with an item of each iterable.
fn py_parallel_steps(iterables, is_strict):
  steps = []
  for iterable in iterables: steps.append(py_steps(iterable))
  fn step():
    items = []
    for inner in steps:
      item = inner()
      if _is(item, "pending"):
        if is_strict: py_check_same_length(steps, len(items))
        return pending
      items.append(item)
    return items or pending
  return step

fn py_check_same_length(steps, ended):
  fn complain(place, how):
    py_value_error("zip() argument " + (place + 1) + " is " + how + " than argument" +
                   (place == 1 and " 1" or "s 1-" + place))
  if ended > 0: complain(ended, "shorter")
  for i in range(1, len(steps)):
    if not _is(steps[i](), "pending"): complain(i, "longer")

fn py_mapped(name, inner, change):
  fn step():
    item = inner()
    if _is(item, "pending"): return pending
    return change(item)
  return py_iterator(name, step)

fn builtins__zip(rest, strict = false):
  return py_mapped("zip", py_parallel_steps(rest, py_truth(strict)), py_tuple)

fn builtins__map(function, first, rest):
  return py_mapped("map", py_parallel_steps([first] + rest, false),
                   fn(items): py_call(function, items))

fn builtins__filter(function, iterable):
  inner = py_steps(iterable)
  fn step():
    while true:
      item = inner()
      if _is(item, "pending"): return pending
      if _is(function, "none") and py_truth(item): return item
      if not _is(function, "none") and py_truth(py_call(function, [item])): return item
  return py_iterator("filter", step)

fn builtins__reversed(sequence):
  iterator = py_special(sequence, "__reversed__", [])
  if not _is(iterator, "pending"): return iterator
  if (not _is(sequence, "list string") and
      _is(py_lookup(py_type(sequence), "__getitem__"), "pending")):
    py_lacks(sequence, "", " object is not reversible")
  i = builtins__len(sequence)
  fn step():
    i -= 1
    if i >= 0 and i < builtins__len(sequence): return py_getitem(sequence, i)
    i = 0
    return pending
  return py_iterator("reversed", step)

// Whether some item has that truth.
fn py_has_truth(iterable, wanted):
  if not _is(py_lookup(py_type(iterable), "_unordered"), "pending"):
    iterable = py_unordered(iterable)
  step = py_steps(iterable)
  while true:
    item = step()
    if _is(item, "pending"): return false
    if (not not py_truth(item)) == wanted: return true

fn builtins__any(iterable): return py_has_truth(iterable, true)
fn builtins__all(iterable): return not py_has_truth(iterable, false)

// CPython keeps the rounding errors of a sum of floats apart, and adds them at the end.
fn builtins__sum(iterable, start = 0):
  if _is(start, "string"): py_type_error("sum() can't sum strings [use ''.join(seq) instead]")
  if (not _is(py_lookup(py_type(iterable), "_unordered"), "pending") and
      py_are_all(py_unordered(iterable), "int")):
    iterable = py_unordered(iterable)
  total, lost, step = start, 0.0, py_steps(iterable)
  while true:
    item = step()
    if _is(total, "int") and _is(item, "int"): total += item
    elif _is(total, "float") and _is(item, "int float bool"):
      x = _float(py_number(item))
      sum = total + x
      if _math("fabs", total) >= _math("fabs", x): lost += (total - sum) + x
      else: lost += (x - sum) + total
      total = sum
    else:
      if lost != 0 and py_is_finite(lost): total += lost
      if _is(item, "pending"): return total
      total, lost = py_add(total, item), 0.0

fn py_are_all(items, kind):
  for item in items:
    if _kind(item) != kind: return false
  return true

RANGE = py_class("builtins", "range", _members("range"), OBJECT)
builtins__range = py_with_maker(RANGE, builtins__range____call__)

fn builtins__range____call__(rest):
  if not rest or len(rest) > 3: _refuse("calling `range` with these arguments")
  bounds = []
  for bound in rest: bounds.append(py_index(bound))
  if len(bounds) == 1: bounds = [0] + bounds
  if len(bounds) == 2: bounds.append(1)
  if bounds[2] == 0: py_value_error("range() arg 3 must not be zero")
  return {bounds = bounds, cls = RANGE}

range___attributes = " count index start step stop "

fn range__start(owner): return owner.bounds[0]
fn range__stop(owner): return owner.bounds[1]
fn range__step(owner): return owner.bounds[2]
fn range____len__(self): return py_count_steps(self.bounds)
fn range____eq__(self, other): return py_is(other, RANGE) and py_list(self) == py_list(other)

fn range____repr__(self):
  return "range(" + py_repr_items(_slice(self.bounds, 0, self.bounds[2] == 1 and 2 or 3)) + ")"

fn py_count_steps(bounds):
  start, stop, stride = bounds
  if stride < 0: start, stop, stride = stop, start, -stride
  return stop > start and (stop - start - 1) / stride + 1 or 0

fn range___steps(self):
  next, stop, stride = self.bounds
  fn step():
    if (stride > 0 and next >= stop) or (stride < 0 and next <= stop): return pending
    next += stride
    return next - stride
  return step

fn range____getitem__(self, key):
  start, stop, stride = self.bounds
  if _is(key, "int"):
    return start + stride * py_place(key, range____len__(self), "range object index")
  first, last, step = py_slice_bounds(key, range____len__(self))
  return {bounds = [start + first * stride, start + last * stride, step * stride], cls = RANGE}
