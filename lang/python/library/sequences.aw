// Items and slices, lists and tuples.

fn builtins__len(value):
  if _is(value, "list string"): return len(value)
  length = py_special(value, "__len__", [])
  if _is(length, "pending"): py_lacks(value, "object of type ", " has no len()")
  if not _is(length, "int") or length < 0: _refuse("a `__len__` that gives no length")
  return length

// An index from the start. `what` begins the message if there is no such item.
fn py_place(index, length, what):
  if index >= length or index < -length:
    throw py_error(builtins__IndexError, what + " out of range")
  return index < 0 and index + length or index > 0 and index or 0

// It does not name the class, so that a program without dicts does not link them.
fn py_is_dict(value): return _is(value, "record") and "_is_dict" in value.cls.members

fn py_getitem(container, key):
  if _is(container, "list") and _is(key, "int") and key >= 0 and key < len(container):
    return container[key]
  if _is(container, "list"): return py_sequence_item(container, key, "list")
  if _is(container, "string"): return py_sequence_item(container, key, "string")
  if _is(key, "string int") and py_is_dict(container) and key in container.entries:
    return container.entries[key]
  item = py_special(container, "__getitem__", [key])
  if not _is(item, "pending"): return item
  if py_is_class(container) and "subscript_class" in PY_OPTIONAL:
    return PY_OPTIONAL["subscript_class"](container)
  py_lacks(container, "", " object is not subscriptable")

fn py_sequence_item(sequence, key, type_name):
  if _is(key, "int bool"):
    return sequence[py_place(py_number(key), len(sequence), type_name + " index")]
  if py_type_name(key) == "slice": return PY_OPTIONAL["slice_of"](sequence, key)
  py_bad_index(key, type_name)

fn py_bad_index(key, type_name):
  if type_name == "string": py_lacks(key, "string indices must be integers, not ", "")
  py_check_operands(key, none, "[]")
  py_type_error(type_name + " indices must be integers or slices, not " + py_type_name(key))

fn py_store_item(value, container, key):
  if _is(key, "string int") and py_is_dict(container): container.entries[key] = value
  elif not _is(container, "list"):
    if _is(py_special(container, "__setitem__", [key, value]), "pending"):
      py_lacks(container, "", " object does not support item assignment")
  elif _is(key, "int bool"):
    container[py_place(py_number(key), len(container), "list assignment index")] = value
  elif py_type_name(key) == "slice": PY_OPTIONAL["store_slice"](container, key, value)
  else: py_bad_index(key, "list")

fn py_delete_item(container, key):
  if not _is(container, "list"):
    if _is(py_special(container, "__delitem__", [key]), "pending"):
      _refuse("deleting an item of a `" + py_type_name(container) + "`")
  elif _is(key, "int"): container.pop(py_place(key, len(container), "list assignment index"))
  else:
    start, stop, stride = py_slice_bounds(key, len(container))
    if stride == 1: return _splice(container, start, stop > start and stop or start, [])
    places = range(start, stop, stride)
    for i in stride > 0 and py_reversed(places) or places: container.pop(i)

SLICE = py_class("builtins", "slice", _members("slice"), OBJECT)

fn py_slice(start, stop, stride): return {bounds = [start, stop, stride], cls = SLICE}

fn slice__start(owner): return owner.bounds[0]
fn slice__stop(owner): return owner.bounds[1]
fn slice__step(owner): return owner.bounds[2]

// The start, stop and step of the places that a slice takes from a sequence of that length.
fn py_slice_bounds(slice, length):
  if py_type_name(slice) != "slice": _refuse("a `" + py_type_name(slice) + "` as an index")
  start, stop, stride = slice.bounds
  for bound in slice.bounds:
    if not _is(bound, "none int"): _refuse("a slice whose bounds are not integers")
  if stride == 0: py_value_error("slice step cannot be zero")
  stride = stride or 1
  if stride > 0: return [py_clamp(start, length, 0, 0), py_clamp(stop, length, 0, length), stride]
  return [py_clamp(start, length, -1, length - 1), py_clamp(stop, length, -1, -1), stride]

// A bound from `least` up to `least + length`.
fn py_clamp(bound, length, least, fallback):
  if _is(bound, "none"): return fallback
  if bound < 0: bound += length
  if bound < 0: return least
  if bound > least + length: return least + length
  return bound

fn py_optional__slice_of(sequence, slice):
  start, stop, stride = py_slice_bounds(slice, len(sequence))
  if stride == 1: return _slice(sequence, start, stop > start and stop or start)
  items = []
  for i in range(start, stop, stride): items.append(sequence[i])
  if _is(sequence, "string"): return _concat(items, "")
  return items

fn py_optional__store_slice(list, slice, iterable):
  if not py_is_iterable(iterable):
    _refuse("assigning a `" + py_type_name(iterable) + "` to a slice")
  items = py_list(iterable)
  start, stop, stride = py_slice_bounds(slice, len(list))
  if stride == 1: return _splice(list, start, stop > start and stop or start, items)
  size = py_count_steps([start, stop, stride])
  if size != len(items):
    py_value_error("attempt to assign sequence of size " + len(items) +
                   " to extended slice of size " + size)
  for i in range(size): list[start + i * stride] = items[i]

builtins__list = py_with_maker(LIST, builtins__list____call__)

fn builtins__list____call__(rest):
  if len(rest) > 1: _refuse("calling `list` with several arguments")
  return rest and py_list(rest[0]) or []

list___attributes = " append clear copy count extend index insert pop remove reverse sort "

fn list__append(self, item): self.append(item)
fn list__clear(self): _splice(self, 0, len(self), [])
fn list__copy(self): return self + []
fn list__reverse(self): _splice(self, 0, len(self), py_reversed(self))

fn list__extend(self, iterable):
  if _is(iterable, "list"): return _splice(self, len(self), len(self), iterable + [])
  step = py_steps(iterable)
  while true:
    item = step()
    if _is(item, "pending"): return
    self.append(item)

fn list__insert(self, place, item):
  at = py_clamp(py_index(place), len(self), 0, 0)
  _splice(self, at, at, [item])

fn list__pop(self, place = -1):
  place = py_index(place)
  if not self: throw py_error(builtins__IndexError, "pop from empty list")
  return self.pop(py_place(place, len(self), "pop index"))

fn list__remove(self, item):
  at = py_position(self, item, 0)
  if at < 0: py_value_error("list.remove(x): x not in list")
  self.pop(at)

fn list__index(self, item, first = 0):
  at = py_position(self, item, py_clamp(py_index(first), len(self), 0, 0))
  if at < 0: py_value_error("list.index(x): x not in list")
  return at

fn list__count(self, item):
  count = 0
  for each in self:
    if py_same_or_equal(each, item): count += 1
  return count

fn list__sort(self, rest, key = none, reverse = false):
  if rest: py_type_error("sort() takes no positional arguments")
  _splice(self, 0, len(self), py_sort(self + [], key, reverse))

TUPLE = py_class("builtins", "tuple", _members("tuple"), OBJECT)
builtins__tuple = py_with_maker(TUPLE, builtins__tuple____call__)

fn py_tuple(items): return {items = items, cls = TUPLE}

fn builtins__tuple____call__(rest): return py_tuple(builtins__list____call__(rest))

tuple___attributes = " count index "

fn tuple___steps(self): return py_sequence_steps(self.items)
fn tuple____len__(self): return len(self.items)

fn tuple____repr__(self):
  return "(" + py_repr_items(self.items) + (len(self.items) == 1 and ",)" or ")")

fn tuple__count(self, item): return list__count(self.items, item)

fn tuple__index(self, item):
  at = py_position(self.items, item, 0)
  if at < 0: py_value_error("tuple.index(x): x not in tuple")
  return at

fn tuple____getitem__(self, key):
  item = py_sequence_item(self.items, key, "tuple")
  return _is(key, "record") and py_tuple(item) or item

fn py_with_tuple(other, action):
  if not py_isinstance(other, TUPLE): return builtins__NotImplemented
  return action(other.items)

fn tuple____eq__(self, other): return py_with_tuple(other, fn(items): py_equal(self.items, items))

fn tuple____lt__(self, other):
  return py_with_tuple(other, fn(items): py_order_items(self.items, items, "<"))

fn tuple____le__(self, other):
  return py_with_tuple(other, fn(items): py_order_items(self.items, items, "<="))

fn tuple____gt__(self, other):
  return py_with_tuple(other, fn(items): py_order_items(self.items, items, ">"))

fn tuple____ge__(self, other):
  return py_with_tuple(other, fn(items): py_order_items(self.items, items, ">="))

fn tuple____add__(self, other): return py_with_tuple(other, fn(items): py_tuple(self.items + items))
fn tuple____mul__(self, count): return py_tuple(py_repeat(self.items, count))
fn tuple____rmul__(self, count): return tuple____mul__(self, count)
