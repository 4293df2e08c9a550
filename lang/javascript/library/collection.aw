// Map and Set, and their weak kin, from which nothing is ever collected.
//
// `entries` finds an entry by its key. `order` has every entry that was ever added, so that an iterator
// can tell where it is; one that has been deleted is no longer `is_present`.

Map___statics = "groupBy"
Map___methods = ("get set has delete clear entries forEach keys size values getOrInsert getOrInsertComputed " +
  "@iterator @toStringTag")
Set___statics = ""
Set___methods = ("has add delete difference clear entries forEach intersection isSubsetOf isSupersetOf " +
  "isDisjointFrom size symmetricDifference union values keys @iterator @toStringTag")
WeakMap___statics = ""
WeakMap___methods = "delete get set has getOrInsert getOrInsertComputed @toStringTag"
WeakSet___statics = ""
WeakSet___methods = "delete has add @toStringTag"

fn global__Map(owner):
  return class_of(new_prototype("Map", object_prototype(), _members("Map")))

fn global__Set(owner):
  return class_of(new_prototype("Set", object_prototype(), _members("Set")))

fn global__WeakMap(owner):
  return class_of(new_prototype("WeakMap", object_prototype(), _members("WeakMap")))

fn global__WeakSet(owner):
  return class_of(new_prototype("WeakSet", object_prototype(), _members("WeakSet")))

fn new_collection(target, kind, source):
  table = {shown = kind, entries = {}, order = [], cursor = none}
  table.cursor = fn(): table_cursor(table, kind == "Map" and entry_pair or entry_key)
  collection = instantiate(target, kind, table)
  if is_nullish(source): return collection
  adder = find_defined(collection, "Map" in kind and "set" or "add")
  if adder: _refuse("filling a subclass of `" + kind + "` in its constructor")
  for item in list_of(source, none):
    if "Map" in kind: put_entry(collection, get_item(result_object(item), 0), get_item(item, 1))
    else: put_entry(collection, item, item)
  return collection

// Keys that are one to JavaScript are one to the machine, and no others.
fn table_key(key):
  if _is(key, "string"): return "'" + key
  if _is(key, "none bool float"): return to_string(key) != "0" and to_string(key) or 0
  if is_kind(known(key), "bigint"): return f"{key.data}n"
  return key

fn put_entry(collection, key, value):
  table = collection.data
  if "Weak" in collection.kind and not is_object(key) and not is_kind(key, "symbol"): throw type_error(none)
  if is_minus_zero(key): key = 0
  if table_key(key) not in table.entries:
    table.order.append({key = key, value = value, is_present = true})
    table.entries[table_key(key)] = table.order[-1]
  table.entries[table_key(key)].value = value
  return collection

fn entry_key(entry):
  return entry.key

fn entry_value(entry):
  return entry.value

fn entry_pair(entry):
  return [entry.key, entry.value]

fn table_cursor(table, part_of):
  position = 0
  fn step():
    while position < len(table.order):
      position += 1
      if table.order[position - 1].is_present: return part_of(table.order[position - 1])
    return pending
  return new_cursor(step, none)

fn table_iterator(collection, part_of):
  return iterator_object(collection.kind, table_cursor(collection.data, part_of))

fn Map___new(this, source):
  return new_collection(this, "Map", source)

fn Map__get(this, key):
  entry = this.data.entries.get(table_key(key))
  return entry and entry.value

fn Map__set(this, key, value):
  return put_entry(this, key, value)

fn Map__has(this, key):
  return table_key(key) in this.data.entries

fn Map__delete(this, key):
  entry = this.data.entries.pop(table_key(key), none)
  if entry: entry.is_present, entry.key, entry.value = false, none, none
  return entry != none

fn Map__clear(this):
  for entry in this.data.entries.values(): entry.is_present = false
  this.data.entries = {}

fn Map__size(owner):
  return len(owner.data.entries)

fn Map__forEach(this, callback, receiver):
  cursor = table_cursor(this.data, entry_pair)
  callable(callback)
  pair = advance(cursor)
  while not _same(pair, pending):
    ignored = call(callback, receiver, [pair[1], pair[0], this])
    pair = advance(cursor)

fn Map__keys(this):
  return table_iterator(this, entry_key)

fn Map__values(this):
  return table_iterator(this, entry_value)

fn Map__entries(this):
  return table_iterator(this, entry_pair)

fn Map__iterator(this):
  return Map__entries(this)

fn Set___new(this, source):
  return new_collection(this, "Set", source)

fn Set__add(this, key):
  if is_minus_zero(key): key = 0
  return put_entry(this, key, key)

Set__has = Map__has
Set__delete = Map__delete
Set__clear = Map__clear
Set__size = Map__size
Set__forEach = Map__forEach
Set__keys = Map__keys
Set__values = Map__keys
Set__iterator = Map__keys
Set__entries = Map__entries

fn WeakMap___new(this, source):
  return new_collection(this, "WeakMap", source)

WeakMap__get = Map__get
WeakMap__set = Map__set
WeakMap__has = Map__has
WeakMap__delete = Map__delete

fn WeakSet___new(this, source):
  return new_collection(this, "WeakSet", source)

WeakSet__add = Set__add
WeakSet__has = Map__has
WeakSet__delete = Map__delete
