// Dicts, and the keys that they share with sets.
//
// A dict's `entries` is a map. Strings, integers and objects that compare by identity are their own
// keys there. Any other key has a *stand-in*, which is the same for all equal keys, and `originals`
// leads from the stand-in back to the key.

fn py_key(key, use):
  if _is(key, "string int"): return key
  stand_in = py_stand_in(key)
  if not _is(stand_in, "list"): return stand_in
  py_type_error("cannot use '" + py_type_name(key) + "' as a " + use + " (unhashable type: '" +
                stand_in[0] + "')")

// For a key that cannot be hashed, it gives a list of the name of the type that is to blame.
fn py_stand_in(key):
  if _is(key, "bool"): return py_number(key)
  if _is(key, "none"): return "\u0001None"
  if _is(key, "list"): return ["list"]
  if _is(key, "float") and key != key: _refuse("a nan as a key")
  if _is(key, "float") and _math("fabs", key) < 9e18 and _math("floor", key) == key: return int(key)
  if not _is(key, "record"): return key
  hash = py_lookup(key.cls, "__hash__")
  if _is(hash, "none"): return [key.cls.name]
  if not _is(hash, "pending"): return PY_OPTIONAL["hashed_stand_in"](key)
  if py_isinstance(key, TUPLE): return py_stand_in_for_items(key.items)
  if _same(key.cls, METHOD): return py_stand_in_for_items([key.function, key.receiver])
  stand_in = py_special(key, "_stand_in", [])
  if not _is(stand_in, "pending"): return stand_in
  if not _is(py_lookup(key.cls, "__eq__"), "pending"): _refuse("a `" + key.cls.name + "` as a key")
  return key

// A number for each object that has been part of a key.
PY_SERIALS = {}

fn py_serial(object):
  PY_SERIALS[object] = PY_SERIALS.get(object, len(PY_SERIALS))
  return "\u0001#" + PY_SERIALS[object]

fn py_stand_in_for_items(items):
  parts = []
  for item in items:
    part = py_stand_in(item)
    if _is(part, "list"): return part
    if _is(part, "string"): part = len(part) + ":" + part
    elif not _is(part, "int float"): part = py_serial(part)
    parts.append(str(part))
  return "\u0001(" + _concat(parts, ",") + ")"

// The keys with a `__hash__` of the program's, by their hash. The first of equal ones stands in for
// all.
PY_HASHED = {}

fn py_optional__hashed_stand_in(key):
  hash = py_stand_in(py_special(key, "__hash__", []))
  PY_HASHED[hash] = PY_HASHED.get(hash, [])
  at = py_position(PY_HASHED[hash], key, 0)
  if at >= 0: return PY_HASHED[hash][at]
  PY_HASHED[hash].append(key)
  return key

// Most hashes change from run to run, so a program may only compare one, or give it from
// `__hash__`.
HASH = py_class("builtins", "int", _members("py_hash"), OBJECT)

fn py_hash___stand_in(self): return py_stand_in_for_items([HASH, self.key])

fn py_hash____eq__(self, other):
  if _is(other, "int"): _refuse("comparing a hash or an `id` with a number")
  return py_is(other, HASH) and (_same(self.key, other.key) or
                                 (not _is(self.key, "record") and self.key == other.key))

fn builtins__hash(value):
  if _is(value, "record") and _is(py_lookup(value.cls, "__hash__"), "record"):
    return py_special(value, "__hash__", [])
  key = py_stand_in(value)
  if _is(key, "list"): py_type_error("unhashable type: '" + key[0] + "'")
  if _is(key, "int") and key > -1 and key < 1e18: return key
  return {key = key, cls = HASH}

// An address, likewise.
fn builtins__id(value):
  if _is(value, "int float string") or py_is(value, TUPLE) or py_is(value, METHOD):
    _refuse("the `id` of this value")
  return {key = _is(value, "none bool") and "\u0001" + value or py_serial(value), cls = HASH}

DICT = py_class("builtins", "dict", _members("dict"), OBJECT)
builtins__dict = py_with_maker(DICT, builtins__dict____call__)

fn py_dict(entries): return {entries = entries, cls = DICT, originals = none}

fn builtins__dict____call__(rest, keywords = none):
  dict = py_dict({})
  dict__update(dict, rest, keywords)
  return dict

// `{k: v, **other}`. The list has keys and values, and the key of an `other` is `pending`.
fn py_dict_display(items):
  dict = py_dict({})
  for i in range(0, len(items), 2):
    if not _is(items[i], "pending"): py_dict_put(dict, items[i], items[i + 1])
    else:
      for key, value in py_mapping_pairs(items[i + 1]): py_dict_put(dict, key, value)
  return dict

fn py_dict_put(dict, key, value):
  stand_in = py_key(key, "dict key")
  if not _same(stand_in, key) and stand_in not in dict.entries:
    dict.originals = dict.originals or {}
    dict.originals[stand_in] = key
  dict.entries[stand_in] = value

// The key's value, or `pending`.
fn py_dict_find(dict, key): return dict.entries.get(py_key(key, "dict key"), pending)

fn py_dict_remove(dict, key):
  stand_in = py_key(key, "dict key")
  if dict.originals: dict.originals.pop(stand_in, none)
  return dict.entries.pop(stand_in, pending)

fn py_original_key(dict, stand_in):
  if not dict.originals: return stand_in
  return dict.originals.get(stand_in, stand_in)

fn py_mapping_pairs(dict):
  if not py_isinstance(dict, DICT): _refuse("a `" + py_type_name(dict) + "` in place of a dict")
  pairs = dict.entries.items()
  for pair in pairs: pair[0] = py_original_key(dict, pair[0])
  return pairs

fn py_key_error(key): throw py_exception(builtins__KeyError, [key])

dict___attributes = " clear copy fromkeys get items keys pop popitem setdefault update values "
dict___is_dict = true
dict____hash__ = none

fn dict____len__(self): return len(self.entries)
fn dict____contains__(self, key): return py_key(key, "dict key") in self.entries
fn dict____setitem__(self, key, value): py_dict_put(self, key, value)
fn dict___steps(self): return py_dict_steps(self, fn(key, value): key)

fn dict____reversed__(self):
  return py_iterator("dict_reversekeyiterator", py_steps(py_reversed(py_list(self))))

fn dict____getitem__(self, key):
  value = py_dict_find(self, key)
  if _is(value, "pending"): value = py_special(self, "__missing__", [key])
  if _is(value, "pending"): py_key_error(key)
  return value

fn dict____delitem__(self, key):
  if _is(py_dict_remove(self, key), "pending"): py_key_error(key)

fn dict____repr__(self):
  texts = []
  for key, value in py_mapping_pairs(self): texts.append(py_repr(key) + ": " + py_repr(value))
  return "{" + _concat(texts, ", ") + "}"

fn dict____eq__(self, other):
  if not py_isinstance(other, DICT): return builtins__NotImplemented
  if len(self.entries) != len(other.entries): return false
  for key, value in self.entries.items():
    if key not in other.entries or not py_same_or_equal(value, other.entries[key]): return false
  return true

fn dict____or__(self, other):
  if not py_isinstance(other, DICT): return builtins__NotImplemented
  if not py_is(self, DICT) or not py_is(other, DICT): _refuse("`|` on a subclass of dict")
  return py_dict_display([pending, self, pending, other])

fn dict____ior__(self, other):
  for key, value in py_mapping_pairs(other): py_dict_put(self, key, value)
  return self

// `pick(key, value)` makes each item.
fn py_dict_steps(dict, pick):
  keys, i = dict.entries.keys(), 0
  fn step():
    if i > len(keys): return pending
    if len(dict.entries) != len(keys):
      if dict.cls.name == "OrderedDict": _refuse("changing an `OrderedDict` in a loop over it")
      throw py_error(builtins__RuntimeError, "dictionary changed size during iteration")
    i += 1
    if i > len(keys):
      if keys and not _same(dict.entries.keys()[-1], keys[-1]):
        _refuse("changing the keys of a dict in a loop over it")
      return pending
    if keys[i - 1] not in dict.entries: _refuse("changing the keys of a dict in a loop over it")
    return pick(py_original_key(dict, keys[i - 1]), dict.entries[keys[i - 1]])
  return step

fn dict__get(self, wanted, fallback = none):
  return self.entries.get(py_key(wanted, "dict key"), fallback)

fn dict__clear(self):
  for key in self.entries: self.entries.pop(key)
  self.originals = none

fn dict__copy(self):
  if not py_is(self, DICT): _refuse("`copy` of a subclass of dict")
  return py_dict_display([pending, self])

fn dict__pop(self, wanted, rest):
  value = py_dict_remove(self, wanted)
  if not _is(value, "pending"): return value
  if not rest: py_key_error(wanted)
  return rest[0]

fn dict__popitem(self):
  if not self.entries: py_key_error("popitem(): dictionary is empty")
  key = py_original_key(self, self.entries.keys()[-1])
  return py_tuple([key, py_dict_remove(self, key)])

fn dict__setdefault(self, wanted, fallback = none):
  if not dict____contains__(self, wanted): py_dict_put(self, wanted, fallback)
  return py_dict_find(self, wanted)

fn dict__update(self, rest, keywords = none):
  if len(rest) > 1: _refuse("making a dict of several arguments")
  for source in rest:
    if py_isinstance(source, DICT):
      dict____ior__(self, source)
      continue
    for pair in py_list(source):
      if not py_is_iterable(pair) or builtins__len(pair) != 2:
        _refuse("making a dict of items that are not pairs")
      key, value = py_list(pair)
      py_dict_put(self, key, value)
  for key, value in keywords.items(): py_dict_put(self, key, value)

fn dict__fromkeys(cls, iterable, fill = none):
  if not _same(cls, DICT): _refuse("`fromkeys` of a subclass of dict")
  dict = py_dict({})
  for key in py_list(iterable): py_dict_put(dict, key, fill)
  return dict

DICT_KEYS = py_class("builtins", "dict_keys", _members("py_view"), OBJECT)
DICT_VALUES = py_class("builtins", "dict_values", _members("py_view"), OBJECT)
DICT_ITEMS = py_class("builtins", "dict_items", _members("py_view"), OBJECT)

fn dict__keys(self): return {dict = self, cls = DICT_KEYS, pick = fn(key, value): key}
fn dict__values(self): return {dict = self, cls = DICT_VALUES, pick = fn(key, value): value}

fn dict__items(self):
  return {dict = self, cls = DICT_ITEMS, pick = fn(key, value): py_tuple([key, value])}

fn py_view___steps(self): return py_dict_steps(self.dict, self.pick)
fn py_view____len__(self): return len(self.dict.entries)
fn py_view____eq__(self, other): _refuse("comparing a view of a dict")
fn py_view____reversed__(self): return dict____reversed__(self)

fn py_view____repr__(self):
  return (self.dict.cls.name == "OrderedDict" and "o" or
          "") + self.cls.name + "(" + py_repr(py_list(self)) + ")"
