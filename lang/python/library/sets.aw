// Sets. `entries` maps each member's key (see dicts.aw) to the member.
//
// A set's order follows from the hashes of its members and from its history, and the hashes of
// strings change from run to run. So it is known only for integers, in the cases of `py_set_order`.

SET = py_class("builtins", "set", _members("set"), OBJECT)
FROZENSET = py_class("builtins", "frozenset", _members("set"), OBJECT)
builtins__set = py_with_maker(SET, builtins__set____call__)
builtins__frozenset = py_with_maker(FROZENSET, builtins__frozenset____call__)

// `history` is "added" while the members have only been added one at a time, "constant" for a
// display of constants, "copied" after a merge, "shrunk" after a removal, and then "unknown".
// `largest` is the largest member so far, as long as all have been natural numbers.
fn py_set(items, history = "added"):
  set = {entries = {}, cls = SET, history = "added", largest = 0, order = none}
  for item in items: py_set_add(set, item)
  set.history = history
  return set

fn py_set_add(set, item):
  key = py_key(item, "set element")
  if key in set.entries: return
  set.entries[key], set.order = item, none
  if set.history == "shrunk": set.history = "unknown"
  if set.history == "constant": set.history = "copied"
  if not _is(item, "int") or item < 0: set.largest = 1e300
  elif item > set.largest: set.largest = item

fn py_set_remove(set, item):
  key = py_key(item, "set element")
  if key not in set.entries: return false
  set.entries.pop(key)
  set.order = none
  if set.history != "unknown": set.history = "shrunk"
  return true

fn py_members(set): return set.entries.values()

fn py_set_order(set):
  members = py_members(set)
  if len(members) < 2: return members
  if _is(members[0], "task promise coroutine"):
    set.order = set.order or async_set_order(members)
    return set.order
  if set.history != "unknown" and py_are_all(members, "int"):
    if set.history == "added": return py_replay_additions(members)
    size = 8
    while (len(members) * 5 >= (size - 1) * 3 or
           (set.history == "constant" and len(members) > 4 and size <= len(members) * 2)):
      size *= 2
    if set.largest < size or set.history == "constant": return py_own_slots(members, size)
  py_refuse_order()

fn py_refuse_order(): _refuse("the order of this set, which depends on hashes,")

fn py_hash_table(size):
  table = []
  for i in range(size): table.append(none)
  return table

fn py_occupants(table):
  members = []
  for member in table:
    if member != none: members.append(member)
  return members

// If no two members want one slot, their history does not matter.
fn py_own_slots(members, size):
  table = py_hash_table(size)
  for member in members:
    if member < 0 or member > 1e18 or table[member % size] != none: py_refuse_order()
    table[member % size] = member
  return py_occupants(table)

// CPython's table grows when it is three fifths full, to more than four times its members.
fn py_replay_additions(members):
  table, count = py_hash_table(8), 0
  for member in members:
    if member < 0 or member > 1e18 or count > 50000: py_refuse_order()
    py_probe(table, member)
    count += 1
    if count * 5 < (len(table) - 1) * 3: continue
    size, old = len(table), py_occupants(table)
    while size <= count * 4: size *= 2
    table = py_hash_table(size)
    for each in old: py_probe(table, each)
  return py_occupants(table)

// It tries ten slots in a row, if they fit, and then jumps by the higher bits of the hash.
fn py_probe(table, member):
  start, higher = member % len(table), member
  while true:
    for i in range(start, start + (start + 9 < len(table) and 10 or 1)):
      if table[i] == none:
        table[i] = member
        return
    higher /= 32
    start = (start * 5 + 1 + higher) % len(table)

fn py_is_set(value):
  return _is(value, "record") and value.cls.is_library and _same(value.cls.members, SET.members)

// CPython sizes its table in advance for a set or a dict.
fn py_set_update(set, iterable):
  is_merge = py_is_set(iterable) or py_is_dict(iterable)
  for item in py_unordered(iterable): py_set_add(set, item)
  if is_merge and set.history == "added": set.history = "copied"
  if py_is_set(iterable) and iterable.history == "unknown": set.history = "unknown"
  if py_is_set(iterable) and iterable.largest > set.largest: set.largest = iterable.largest

fn builtins__set____call__(rest):
  if len(rest) > 1: _refuse("making a set of several arguments")
  set = py_set([])
  for iterable in rest: py_set_update(set, iterable)
  return set

fn builtins__frozenset____call__(rest):
  set = builtins__set____call__(rest)
  set.cls = FROZENSET
  return set

fn py_mutable_set(set):
  if not _same(set.cls, SET): _refuse("changing a frozenset")
  return set

set___attributes = (
  " add clear copy difference difference_update discard intersection intersection_update " +
  "isdisjoint issubset issuperset pop remove symmetric_difference symmetric_difference_update " +
  "union update ")

fn set___unordered(self): return py_members(self)
fn set____len__(self): return len(self.entries)

fn set___stand_in(self):
  if _same(self.cls, SET): return ["set"]
  _refuse("a frozenset as a key")

fn set____contains__(self, item):
  if py_is_set(item): _refuse("looking for a set in a set")
  return py_key(item, "set element") in self.entries

fn set___steps(self):
  inner, size = py_sequence_steps(py_set_order(self)), len(self.entries)
  fn step():
    if len(self.entries) != size:
      throw py_error(builtins__RuntimeError, "Set changed size during iteration")
    item = inner()
    if not _is(item, "pending") and not set____contains__(self, item):
      _refuse("changing a set in a loop over it")
    return item
  return step

fn set____repr__(self):
  if not self.entries: return self.cls.name + "()"
  text = "{" + py_repr_items(py_set_order(self)) + "}"
  return _same(self.cls, SET) and text or "frozenset(" + text + ")"

fn set__add(self, item): py_set_add(py_mutable_set(self), item)
fn set__discard(self, item): py_set_remove(py_mutable_set(self), item)

fn set__remove(self, item):
  if not py_set_remove(py_mutable_set(self), item): py_key_error(item)

fn set__clear(self):
  py_mutable_set(self).entries, self.history, self.largest, self.order = {}, "added", 0, none

// After a first `pop`, CPython goes on from where that one stopped.
fn set__pop(self):
  if not self.entries: py_key_error("pop from an empty set")
  if len(self.entries) > 1 and self.history == "shrunk" and _is(py_members(self)[0], "int"):
    py_refuse_order()
  item = py_set_order(self)[0]
  py_set_remove(py_mutable_set(self), item)
  return item

fn set__update(self, rest):
  for iterable in rest: py_set_update(py_mutable_set(self), iterable)

fn set__copy(self): return set__union(self, [])

fn set__union(self, rest):
  set = py_set([])
  for iterable in [self] + rest: py_set_update(set, iterable)
  set.cls = self.cls
  return set

// The members that `other` has, or those that it lacks. Of two equal members CPython may keep
// either.
fn py_set_select(set, other, is_wanted):
  other = builtins__set____call__([other])
  result = set__copy(set)
  for key, member in set.entries.items():
    if (key in other.entries) != is_wanted: py_set_remove(result, member)
    elif is_wanted and _kind(member) != _kind(other.entries[key]):
      _refuse("an intersection of equal members of different types")
  if is_wanted and result.history != "unknown": result.history = "copied"
  return result

fn set__intersection(self, other): return py_set_select(self, other, true)
fn set__difference(self, other): return py_set_select(self, other, false)

fn set__symmetric_difference(self, other):
  other = builtins__set____call__([other])
  result = set__union(set__difference(self, other), [set__difference(other, self)])
  result.history = "unknown"
  return result

fn set__difference_update(self, other):
  for item in py_unordered(other): py_set_remove(py_mutable_set(self), item)
  self.history = "unknown"

fn set__issubset(self, other): return not set__difference(self, other).entries
fn set__issuperset(self, other): return set__issubset(builtins__set____call__([other]), self)

fn set__isdisjoint(self, other):
  return len(set__difference(self, other).entries) == len(self.entries)

fn py_with_set(other, action):
  if not py_is_set(other): return builtins__NotImplemented
  return action()

// `|=` and its kin: the set takes the contents of the result.
fn py_set_become(set, result):
  if not _same(set.cls, SET) or not py_is_set(result): return result
  set.entries, set.largest, set.order, set.history = result.entries, result.largest, none, "unknown"
  return set

fn set____or__(self, other): return py_with_set(other, fn(): set__union(self, [other]))
fn set____and__(self, other): return py_with_set(other, fn(): set__intersection(self, other))
fn set____sub__(self, other): return py_with_set(other, fn(): set__difference(self, other))

fn set____xor__(self, other):
  return py_with_set(other, fn(): set__symmetric_difference(self, other))

fn set____ior__(self, other): return py_set_become(self, set____or__(self, other))
fn set____iand__(self, other): return py_set_become(self, set____and__(self, other))
fn set____isub__(self, other): return py_set_become(self, set____sub__(self, other))
fn set____ixor__(self, other): return py_set_become(self, set____xor__(self, other))
fn set____le__(self, other): return py_with_set(other, fn(): set__issubset(self, other))
fn set____ge__(self, other): return py_with_set(other, fn(): set__issubset(other, self))

fn set____lt__(self, other):
  return py_with_set(other,
                     fn(): set____le__(self, other) and len(self.entries) < len(other.entries))

fn set____gt__(self, other): return py_with_set(other, fn(): set____lt__(other, self))

fn set____eq__(self, other):
  return py_with_set(other,
                     fn(): len(self.entries) == len(other.entries) and set____le__(self, other))
