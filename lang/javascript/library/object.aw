// Objects and their properties.
//
// `props` maps a string or a symbol to a value, or else to an accessor: a map with "get" and "set".
// `attributes`, if there is one, maps a key to words out of "hidden readonly fixed". `lazy`, if there
// is one, is asked for an own property that `props` lacks, and gives its value or `pending`.

// The properties that a program has given to arrays and promises, as one object for each.
EXTRAS = {}

fn new_object(shown, kind, proto, data):
  return {shown = shown, kind = kind, props = {}, proto = proto, attributes = none, lazy = none,
          is_extensible = true, data = data}

fn object_with(props):
  return {shown = props, kind = "object", props = props, proto = object_prototype(),
          attributes = none, lazy = none, is_extensible = true, data = none}

fn prototype_of(value):
  if _is(value, "record") and _is(value.props, "map"): return value.proto
  if _is(value, "list"): return array_prototype()
  if _is(value, "string"): return string_prototype()
  if _is(value, "int float"): return number_prototype()
  if _is(value, "bool"): return boolean_prototype()
  if is_promise(value): return promise_prototype()
  if _is(value, "error"): return error_prototype("Error")
  if known(value).kind == "bigint": return bigint_prototype()
  return symbol_prototype()

// The first record in which to look for a property of the value.
fn holder_of(value):
  if _is(value, "record") and _is(value.props, "map"): return value
  return (EXTRAS and is_object(value) and EXTRAS.get(value)) or prototype_of(value)

// The record that holds an object's own properties, other than an array's items.
fn own_record(value):
  if _is(value, "record"): return value
  if value not in EXTRAS: EXTRAS[value] = new_object("object", "object", prototype_of(value), none)
  return EXTRAS[value]

fn inherits(value, prototype):
  ancestor = prototype_of(value)
  while ancestor and not _same(ancestor, prototype): ancestor = ancestor.proto
  return ancestor != none

fn has_attribute(object, key, word):
  return object.attributes != none and word in object.attributes.get(key, "")

fn define(object, key, value, attributes):
  object.props[key] = value
  if attributes and object.attributes == none: object.attributes = {}
  if object.attributes != none: object.attributes[key] = attributes
  return value

fn own_slot(object, key):
  slot = object.props.get(key, pending)
  if _same(slot, pending) and object.lazy: return object.lazy(object, key)
  return slot

// The object along the chain that has the property, or none.
fn owner_of(object, key):
  while object and _same(own_slot(object, key), pending): object = object.proto
  return object

fn lookup(object, key, receiver):
  while object:
    slot = object.props.get(key, pending)
    if _same(slot, pending) and object.lazy: slot = object.lazy(object, key)
    if _is(slot, "map"): return slot["get"] and call(slot["get"], receiver, [])
    if not _same(slot, pending): return slot
    object = object.proto

// As `get`, but blind to what is built in: whether the program itself has customised a value.
fn find_defined(value, key):
  object = holder_of(value)
  while object and key not in object.props: object = object.proto
  return object and lookup(object, key, value)

// The array index that a key spells, or none.
fn index_in(key):
  if not _is(key, "string") or key == "" or _code(key) > 57 or _code(key) < 48: return none
  index = _number(key, false)
  if _is(index, "int") and index < 4294967295 and str(index) == key: return index

fn get(target, key):
  if _is(target, "record") and _is(target.props, "map"): return lookup(target, key, target)
  if _is(target, "list string"):
    if key == "length": return _is(target, "list") and len(target) or measure(target)
    if index_in(key) != none: return get_item(target, index_in(key))
  elif is_nullish(target):
    throw type_error(f"Cannot read properties of {to_string(target)} (reading '{key_text(key)}')")
  elif _is(target, "error") and key == "message":
    return str(target)
  return lookup(holder_of(target), key, target)

fn measure(sequence):
  return _is(sequence, "string") and count_units(sequence) or len(sequence)

fn get_item(target, key):
  if not _is(key, "int") or not _is(target, "list string"): return get(target, to_key(key))
  if _is(target, "string"): indexable(target)
  if key < 0: return lookup(holder_of(target), str(key), target)
  if key < len(target) and not _same(target[key], pending): return target[key]

fn set(target, key, value, is_strict):
  if _is(target, "record") and _is(target.props, "map") and target.attributes == none:
    slot = target.props.get(key, pending)
    if not _same(slot, pending) and not _is(slot, "map"):
      target.props[key] = value
      return value
  if is_nullish(target):
    throw type_error(f"Cannot set properties of {to_string(target)} (setting '{key_text(key)}')")
  if _is(target, "list") and key == "length": return set_length(target, value)
  if _is(target, "list") and index_in(key) != none: return set_item(target, index_in(key), value, true)
  assign(holder_of(target), key, value, target, is_strict)
  return value

// An assignment to `receiver`, whose search for a setter starts at `holder`.
fn assign(holder, key, value, receiver, is_strict):
  owner = owner_of(holder, key)
  slot = owner and owner.props[key]
  if _is(slot, "map"):
    if slot["set"]: return call(slot["set"], receiver, [value])
    return fail_to_change(is_strict, f"Cannot set property {key_text(key)} of ", receiver,
                          " which has only a getter")
  if not is_object(receiver): return fail_to_change(is_strict, "", receiver, "")
  if owner and has_attribute(owner, key, "readonly"):
    return fail_to_change(is_strict, f"Cannot assign to read only property '{key_text(key)}' of object '",
                          receiver, "'")
  object = own_record(receiver)
  if object.kind in ["builtin", "arguments"] or is_promise(receiver): check_change(receiver, key)
  if key == "resolve" and is_kind(object, "function") and object.lazy != function_slot:
    _refuse("changing `Promise.resolve`")
  if not object.is_extensible and not _same(owner, object):
    if not is_strict: return
    throw type_error(f"Cannot add property {key_text(key)}, object is not extensible")
  object.props[key] = value

// V8 names the object in its message. That is known only for one that an object literal has made.
fn fail_to_change(is_strict, before, object, after_it):
  if not is_strict: return false
  is_plain = is_kind(object, "object") and _same(object.proto, object_prototype())
  throw type_error(is_plain and before + "#<Object>" + after_it or none)

// The library takes short cuts that these changes would have to divert.
fn check_change(object, key):
  if is_kind(object, "arguments") or _is(key, "record") or key in ["then", "next", "join", "constructor"]:
    _refuse("changing the built-in property `" + key_text(key) + "`")

fn set_item(target, key, value, is_strict):
  if not _is(target, "list") or not _is(key, "int") or key < 0:
    return set(target, to_key(key), value, is_strict)
  if EXTRAS: changeable(target)
  if key > len(target): set_length(target, key)
  if key == len(target): target.append(value)
  else: target[key] = value
  return value

fn changeable(array):
  if EXTRAS and array in EXTRAS and not EXTRAS[array].is_extensible:
    _refuse("changing a frozen or sealed array")
  return array

fn set_length(array, value):
  length = to_number(value)
  if not _is(length, "int") or length < 0 or length > 4294967295:
    throw range_error("Invalid array length")
  if length > len(changeable(array)) + 10000000: _refuse("an array with so many holes")
  if length < len(array): _splice(array, length, len(array), [])
  while len(array) < length: array.append(pending)
  return value

fn has_own(target, key):
  if _is(target, "list string"):
    index = index_in(key)
    if index != none: return index < measure(target) and (_is(target, "string") or target[index] != pending)
    if key == "length": return true
  if not is_object(target) or (not _is(target, "record") and target not in EXTRAS): return false
  return not _same(own_slot(own_record(target), key), pending)

fn has_property(target, key):
  return has_own(target, key) or owner_of(holder_of(target), key) != none

fn delete_property(target, key, is_strict):
  key = to_key(key)
  if not has_own(object_coercible(target), key): return true
  if _is(target, "list") and index_in(key) != none:
    changeable(target)[index_in(key)] = pending
    return true
  if not is_object(target) or (_is(target, "list") and key == "length"):
    return fail_to_change(is_strict, "", target, "")
  object = own_record(target)
  if has_attribute(object, key, "fixed"):
    return fail_to_change(is_strict, f"Cannot delete property '{key_text(key)}' of ", target, "")
  if object.lazy and has_attribute(object, key, "hidden"): _refuse("deleting a built-in property")
  object.props.pop(key)
  if object.attributes != none: object.attributes.pop(key, none)
  return true

fn object_coercible(value):
  if is_nullish(value): throw type_error("Cannot convert undefined or null to object")
  return known(value)

// In the language's order: indices upwards, then other strings and then symbols as they were added.
fn own_keys(target, with_symbols, with_hidden):
  keys = []
  if _is(target, "list string"):
    for index in range(measure(target)):
      if _is(target, "string") or target[index] != pending: keys.append(str(index))
  if not is_object(target) or (not _is(target, "record") and target not in EXTRAS): return keys
  object = own_record(target)
  if object.kind == "opaque" or (with_hidden and (object.lazy or object.kind == "error")):
    _refuse("listing the properties of " + object.shown)
  names, symbols = [], []
  for key in object.props:
    if not with_hidden and has_attribute(object, key, "hidden"): continue
    if _is(key, "record"):
      if with_symbols and key.kind == "symbol": symbols.append(key)
    elif index_in(key) == none:
      names.append(key)
    else:
      place = len(keys)
      while place > 0 and index_in(keys[place - 1]) > index_in(key): place -= 1
      _splice(keys, place, place, [key])
  return keys + names + symbols

// What `for (key in value)` visits.
fn enumerate_keys(value):
  if is_nullish(value): return iterate([], none)
  keys = own_keys(known(value), false, false)
  passed = [value]
  ancestor = prototype_of(value)
  while ancestor:
    for key in own_keys(ancestor, false, false):
      is_shadowed = false
      for object in passed: is_shadowed = is_shadowed or has_own(object, key)
      if not is_shadowed: keys.append(key)
    passed.append(ancestor)
    ancestor = ancestor.proto
  position = 0
  fn step():
    while position < len(keys):
      position += 1
      if has_property(value, keys[position - 1]): return keys[position - 1]
    return pending
  return new_cursor(step, none)

// Object literals and patterns.

// What a tagged template's function is given first.
fn template_object(texts, raw_texts):
  define(own_record(texts), "raw", raw_texts, "hidden")
  return Object__freeze(texts)

// `half` is "get" or "set".
fn define_accessor(object, key, half, function, attributes):
  slot = object.props.get(key)
  accessor = _is(slot, "map") and slot or {"get": none, "set": none}
  accessor[half] = function
  define(object, key, accessor, attributes)

fn copy_properties(object, source, excluded):
  if is_nullish(source): return object
  for key in own_keys(known(source), true, false):
    is_excluded = false
    for other in excluded: is_excluded = is_excluded or strictly_equal(key, other)
    if not is_excluded and has_own(source, key): define(object, key, get(source, key), "")
  return object

fn rest_of_object(source, excluded):
  return copy_properties(object_with({}), source, excluded)

fn destructurable(value):
  if is_nullish(value): throw type_error(none)
  return value
