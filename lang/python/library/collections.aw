// `collections`, and `typing.NamedTuple`.

collections____name__ = "collections"

collections__deque = py_class("collections", "deque", _members("deque"), OBJECT)

// `version` counts the changes, which end any loop over it.
fn deque____new__(cls, iterable = "", maxlen = none):
  if not _is(maxlen, "none") and py_index(maxlen) < 0: py_value_error("maxlen must be non-negative")
  deque = {items = [], cls = cls, most = maxlen, version = 0}
  deque__extend(deque, iterable)
  return deque

fn py_changed_items(deque):
  deque.version += 1
  return deque.items

fn py_is_overfull(deque): return deque.most != none and len(deque.items) > deque.most

fn deque__append(self, item):
  py_changed_items(self).append(item)
  if py_is_overfull(self): self.items.pop(0)

fn deque__appendleft(self, item):
  _splice(py_changed_items(self), 0, 0, [item])
  if py_is_overfull(self): self.items.pop()

fn py_deque_take(deque, place):
  if not deque.items: throw py_error(builtins__IndexError, "pop from an empty deque")
  return py_changed_items(deque).pop(place)

fn deque__pop(self): return py_deque_take(self, -1)
fn deque__popleft(self): return py_deque_take(self, 0)
fn deque__clear(self): list__clear(self.items and py_changed_items(self))
fn deque__count(self, item): return list__count(self.items, item)
fn deque__copy(self): return deque____new__(self.cls, self, self.most)
fn deque__maxlen(owner): return owner.most

fn deque__extend(self, iterable):
  for item in py_list(iterable): deque__append(self, item)

fn deque__extendleft(self, iterable):
  for item in py_list(iterable): deque__appendleft(self, item)

fn deque__remove(self, item):
  at = py_position(self.items, item, 0)
  if at < 0: py_value_error("deque.remove(x): x not in deque")
  py_deque_take(self, at)

fn deque__rotate(self, steps = 1):
  if len(self.items) < 2: return
  at = py_remainder(-py_index(steps), len(self.items))
  self.items = _slice(py_changed_items(self), at, len(self.items)) + _slice(self.items, 0, at)

fn deque____len__(self): return len(self.items)

fn deque____getitem__(self, place):
  return self.items[py_place(py_index(place), len(self.items), "deque index")]

fn deque____eq__(self, other): return py_is(other, self.cls) and py_equal(self.items, other.items)

fn deque____repr__(self):
  return "deque(" + py_repr(self.items) + (self.most != none and ", maxlen=" + self.most or
                                           "") + ")"

fn deque___steps(self):
  inner, version = py_sequence_steps(self.items), self.version
  fn step():
    if self.version != version:
      throw py_error(builtins__RuntimeError, "deque mutated during iteration")
    return inner()
  return step

fn py_special_dict(type, factory):
  return {entries = {}, cls = type, originals = none, factory = factory}

collections__defaultdict = py_class("collections", "defaultdict", _members("defaultdict"), DICT)
defaultdict___attributes = " default_factory "

fn defaultdict____new__(cls, factory = none, rest = none, keywords = none):
  if not _is(factory, "none") and not py_is_callable(factory):
    py_type_error("first argument must be callable or None")
  dict = py_special_dict(cls, factory)
  dict__update(dict, rest, keywords)
  return dict

fn defaultdict____missing__(self, key):
  if not self.factory: py_key_error(key)
  value = py_call(self.factory, [])
  py_dict_put(self, key, value)
  return value

fn defaultdict____repr__(self):
  return "defaultdict(" + py_repr(self.factory) + ", " + dict____repr__(self) + ")"

collections__OrderedDict = py_class("collections", "OrderedDict", _members("OrderedDict"), DICT)
OrderedDict___attributes = " move_to_end "

fn OrderedDict____new__(cls, rest, keywords = none):
  return defaultdict____new__(cls, none, rest, keywords)

fn OrderedDict____repr__(self):
  return "OrderedDict(" + (self.entries and dict____repr__(self) or "") + ")"

fn OrderedDict____eq__(self, other):
  is_equal = dict____eq__(self, other)
  if not py_is(other, self.cls): return is_equal
  return is_equal and py_equal(py_list(self), py_list(other))

fn OrderedDict__move_to_end(self, key, last = true):
  stand_in = py_key(key, "dict key")
  if stand_in not in self.entries: py_key_error(key)
  for each in self.entries:
    is_it = _same(each, stand_in) or (_is(each, "string int float") and each == stand_in)
    if is_it == (not not py_truth(last)): self.entries[each] = self.entries.pop(each)

fn OrderedDict__popitem(self, last = true):
  if not self.entries: py_key_error("dictionary is empty")
  key = py_original_key(self, self.entries.keys()[py_truth(last) and -1 or 0])
  return py_tuple([key, py_dict_remove(self, key)])

collections__Counter = py_class("collections", "Counter", _members("Counter"), DICT)
Counter___attributes = " elements most_common subtract total () "

fn Counter____new__(cls, rest, keywords = none):
  counter = py_special_dict(cls, none)
  Counter__update(counter, rest, keywords)
  return counter

fn Counter____missing__(self, key): return 0
fn Counter____delitem__(self, key): py_dict_remove(self, key)
fn Counter____ior__(self, other): _refuse("`|=` on a `Counter`")
fn Counter__total(self): return builtins__sum(self.entries.values())

fn Counter____eq__(self, other):
  if py_is(other, self.cls) and 0 in self.entries.values() + other.entries.values():
    _refuse("comparing counts of 0")
  return dict____eq__(self, other)

fn Counter__update(self, rest, keywords = none):
  for source in rest + [py_dict(keywords)]:
    if py_isinstance(source, DICT):
      for key, count in py_mapping_pairs(source):
        py_dict_put(self, key, py_add(count, dict__get(self, key, 0)))
    elif not _is(source, "none"):
      for key in py_list(source): py_dict_put(self, key, py_add(dict__get(self, key, 0), 1))

fn Counter__most_common(self, n = none):
  pairs = py_sort(py_list(dict__items(self)), fn(pair): pair.items[1], true)
  if _is(n, "none"): return pairs
  return _slice(pairs, 0, py_index(n) > 0 and py_clamp(n, len(pairs), 0, 0) or 0)

fn Counter____repr__(self):
  if not self.entries: return "Counter()"
  return "Counter(" + py_repr(builtins__dict____call__([Counter__most_common(self)], {})) + ")"

// The base of all named tuples. A class's `_fields` has the names, and `_defaults` a map of the
// defaults.
typing__NamedTuple = py_class("builtins", "tuple", _members("NamedTuple"), TUPLE)

NamedTuple___subclassable = true

fn collections__namedtuple(typename, field_names, rest, defaults = none):
  names = (_is(field_names, "string") and py_split_words(str__replace(field_names, ",", " "), -1) or
           py_list(field_names))
  members, annotations, values = {}, {}, py_list(defaults or [])
  for name in names:
    if name in annotations or not str__isalpha(name[0]): _refuse("the field name `" + name + "`")
    annotations[name] = ""
  for i in range(len(values)): members[names[len(names) - len(values) + i]] = values[i]
  return py_define_class(typename, typename, [typing__NamedTuple], members, annotations, "\n")

fn NamedTuple___prepare(type):
  if not _same(type.details.bases[0], typing__NamedTuple): return
  names, defaults = type.details.annotations.keys(), {}
  for i in range(len(names)):
    if names[i] in type.members: defaults[names[i]] = type.members[names[i]]
    type.members[names[i]] = fn(owner): owner.items[i]
  type.members["_fields"], type.members["__match_args__"] = py_tuple(names), py_tuple(names)
  type.members["_field_defaults"] = py_dict(defaults)

fn NamedTuple____new__(type, rest, keywords = none):
  names, defaults = py_lookup(type, "_fields").items, py_lookup(type, "_field_defaults").entries
  for i in range(len(rest), len(names)):
    if names[i] in keywords or names[i] in defaults:
      rest.append(keywords.pop(names[i], defaults.get(names[i])))
  if keywords or len(rest) != len(names):
    _refuse("calling `" + type.name + "` with arguments that do not fit")
  return {items = rest, cls = type, attrs = {}}

fn NamedTuple____setattr__(self, name, value): _refuse("setting an attribute of a named tuple")
fn NamedTuple___make(cls, iterable): return py_call(cls, py_list(iterable))

fn NamedTuple___asdict(self):
  entries = {}
  for name in py_lookup(self.cls, "_fields").items: entries[name] = self.items[len(entries)]
  return py_dict(entries)

fn NamedTuple___replace(self, keywords):
  entries = NamedTuple___asdict(self).entries
  for name, value in keywords.items(): entries[name] = value
  return NamedTuple____new__(self.cls, [], entries)

fn NamedTuple____repr__(self):
  texts = []
  for name, value in NamedTuple___asdict(self).entries.items():
    texts.append(name + "=" + py_repr(value))
  return self.cls.name + "(" + _concat(texts, ", ") + ")"
