// The class `Object`.

Object___statics = ("assign getOwnPropertyDescriptor getOwnPropertyDescriptors getOwnPropertyNames " +
  "getOwnPropertySymbols hasOwn is preventExtensions seal create defineProperties defineProperty freeze " +
  "getPrototypeOf setPrototypeOf isExtensible isFrozen isSealed keys entries fromEntries values groupBy")
Object___methods = ("__defineGetter__ __defineSetter__ hasOwnProperty __lookupGetter__ __lookupSetter__ " +
  "isPrototypeOf propertyIsEnumerable toString valueOf __proto__ toLocaleString")

fn object_prototype():
  return INTRINSICS.get("Object") or new_prototype("Object", none, _members("Object"))

fn global__Object(owner):
  return class_of(object_prototype())

fn Object___call(value):
  if is_nullish(value): return object_with({})
  if not is_object(value): _refuse("a primitive in an object")
  return value

fn Object___new(this, value):
  if _same(this, class_of(object_prototype())): return Object___call(value)
  return instantiate(this, "object", none)

fn Object__valueOf(this):
  return this

fn Object__toString(this):
  if is_nullish(this): return this == none and "[object Undefined]" or "[object Null]"
  tag = find_defined(this, TO_STRING_TAG)
  if _is(tag, "string"): return "[object " + tag + "]"
  if is_kind(this, "object"): return "[object Object]"
  if is_kind(this, "arguments"): return "[object Arguments]"
  if is_kind(this, "error") and this.data == none: return "[object Error]"
  prototype = prototype_of(this)
  while prototype and prototype.kind != "builtin": prototype = prototype.proto
  if not prototype or (_is(this, "record") and this.kind in ["opaque", "builtin", "iterator", "error"]):
    _refuse("converting " + this.shown)
  return "[object " + prototype.shown + "]"

fn Object__hasOwnProperty(this, key):
  return has_own(object_coercible(this), to_key(key))

fn Object__hasOwn(object, key):
  return Object__hasOwnProperty(object, key)

fn Object__isPrototypeOf(this, value):
  return is_object(value) and inherits(value, this)

fn Object__is(a, b):
  return same_value_zero(a, b) and is_minus_zero(a) == is_minus_zero(b)

fn Object__keys(object):
  return own_keys(object_coercible(object), false, false)

fn Object__getOwnPropertyNames(object):
  if not _is(object_coercible(object), "record"): _refuse("this argument of `getOwnPropertyNames`")
  return own_keys(object, false, true)

fn Object__values(object):
  values = []
  for key in Object__keys(object): values.append(get(object, key))
  return values

fn Object__entries(object):
  entries = []
  for key in Object__keys(object): entries.append([key, get(object, key)])
  return entries

fn Object__fromEntries(entries):
  object = object_with({})
  for entry in list_of(entries, none): object.props[to_key(get_item(result_object(entry), 0))] = get_item(entry, 1)
  return object

fn Object__groupBy(items, classify):
  groups = Object__create(NULL, none)
  index = 0
  for item in list_of(items, none):
    key = to_key(call(classify, none, [item, index]))
    if key not in groups.props: groups.props[key] = []
    groups.props[key].append(item)
    index += 1
  return groups

fn Object__assign(target, arguments):
  Object___call(object_coercible(target))
  for source in tail(arguments, 1):
    if is_nullish(source): continue
    for key in own_keys(known(source), true, false): set(target, key, get(source, key), true)
  return target

fn Object__create(prototype, descriptors):
  object = object_with({})
  object.proto = as_prototype(prototype)
  return descriptors == none and object or Object__defineProperties(object, descriptors)

fn Object__getPrototypeOf(value):
  return prototype_of(object_coercible(value)) or NULL

fn Object__setPrototypeOf(object, prototype):
  if not _is(object, "record") or object.kind not in ["object", "error", "function"] or not object.is_extensible:
    _refuse("changing the prototype of this value")
  if _same(prototype, object) or (is_object(prototype) and inherits(prototype, object)): throw type_error(none)
  object.proto = as_prototype(prototype)
  return object

// Gives each property more attributes, and the object no more properties.
fn restrict(value, words):
  if not is_object(value): return value
  if _is(value, "list") and "readonly" not in words: _refuse("sealing an array")
  object = own_record(value)
  if object.kind in ["opaque", "builtin"]: _refuse("freezing " + object.shown)
  object.is_extensible = false
  for key, slot in object.props.items():
    define(object, key, slot, (object.attributes or {}).get(key, "") + " " + words)
  return value

fn Object__freeze(value):
  return restrict(value, "readonly fixed")

fn Object__seal(value):
  return restrict(value, "fixed")

fn Object__preventExtensions(value):
  return restrict(value, "")

fn Object__isFrozen(value):
  if not is_object(value): return true
  object = own_record(value)
  for key in object.props:
    if not has_attribute(object, key, "readonly") or not has_attribute(object, key, "fixed"): return false
  return not object.is_extensible

fn Object__defineProperty(target, key, descriptor):
  key = to_key(key)
  if not _is(result_object(target), "record") or (has_own(target, key) and target.kind == "builtin"):
    _refuse("this use of `defineProperty`")
  is_new = not has_own(target, key)
  if has_attribute(target, key, "fixed") or (is_new and not target.is_extensible):
    _refuse("redefining a property that is not configurable")
  attributes = ""
  for field, word in [["enumerable", "hidden"], ["writable", "readonly"], ["configurable", "fixed"]]:
    if has_property(result_object(descriptor), field): has_word = not truthy(get(descriptor, field))
    else: has_word = is_new or has_attribute(target, key, word)
    if has_word: attributes += " " + word
  slot = target.props.get(key)
  if has_property(descriptor, "value"): slot = get(descriptor, "value")
  define(target, key, slot, attributes)
  for half in ["get", "set"]:
    if not has_property(descriptor, half): continue
    if has_property(descriptor, "value") or has_property(descriptor, "writable"): throw type_error(none)
    function = get(descriptor, half)
    define_accessor(target, key, half, function != none and callable(function) or none, attributes)
  return target

fn Object__defineProperties(target, descriptors):
  for key in Object__keys(descriptors): Object__defineProperty(target, key, get(descriptors, key))
  return target
