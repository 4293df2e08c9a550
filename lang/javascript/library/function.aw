// Functions, calls and classes.
//
// A function is an object with `code`, a closure. Its parameters are `this`, if it `takes_this`; then
// `count` arguments; then the list of all the arguments, if it `takes_all`. Its `flavor` is "function",
// "method", "class", "bound", "native", or the name of its class, such as "AsyncFunction".

fn new_function(code, name, flavor, takes_this, count, takes_all, length):
  is_special = flavor != "function" and flavor != "method" and flavor != "native"
  return {shown = name, kind = "function", props = {},
          proto = is_special and special_function_prototype(flavor) or function_prototype(),
          attributes = none, lazy = function_slot, is_extensible = true, data = none, code = code,
          takes_this = takes_this, count = count, takes_all = takes_all, flavor = flavor,
          length = length}

fn function_slot(function, key):
  if key == "name": return define(function, key, function.shown, "hidden readonly")
  if key == "length":
    if function.length == none: _refuse("the length of a built-in function")
    return define(function, key, function.length, "hidden readonly")
  if key != "prototype" or function.flavor not in ["function", "GeneratorFunction", "AsyncGeneratorFunction"]:
    return pending
  if function.flavor != "function": _refuse("the prototype of a generator function")
  prototype = object_with({})
  define(prototype, "constructor", function, "hidden")
  return define(function, key, prototype, "hidden fixed")

// A function of the library, as a value. The names `this` and `arguments` say what it takes.
fn native(code, name):
  parameters = _signature(code)[1]
  takes_this = len(parameters) > 0 and parameters[0] == "this"
  takes_all = len(parameters) > 0 and parameters[-1] == "arguments"
  count = len(parameters) - (takes_this and 1 or 0) - (takes_all and 1 or 0)
  return new_function(code, name, "native", takes_this, count, takes_all, none)

// The list that `_apply` takes. `text` is the callee as V8 would name it in an error, or none.
fn bind(function, this, arguments, text):
  if not _is(function, "record") or function.kind != "function":
    throw type_error(text and text + " is not a function")
  bound = function.takes_this and [function.code, this] or [function.code]
  count = function.count
  if count == len(arguments) and not function.takes_all: return bound + arguments
  for index in range(count):
    if index < len(arguments): bound.append(arguments[index])
    else: bound.append(none)
  if function.takes_all: bound.append(arguments)
  return bound

fn call(function, this, arguments):
  return _apply(bind(function, this, arguments, none))

fn invoke(target, key, arguments):
  return call(get(target, key), target, arguments)

fn callable(value):
  if is_kind(value, "function"): return value
  throw type_error(_is(value, "none") and "undefined is not a function" or none)

// Outside strict mode, a function never sees a primitive as `this`.
fn sloppy_this(this):
  if is_nullish(this): return global_object()
  if not is_object(this): _refuse("a primitive as `this` outside strict mode")
  return this

fn new_arguments(values):
  object = new_object("arguments", "arguments", object_prototype(), none)
  for index in range(len(values)): object.props[str(index)] = values[index]
  define(object, "length", len(values), "hidden")
  define(object, ITERATOR, native(fn(): iterator_object("Array", iterate(values, none)), "values"), "hidden")
  return object

// Gives a function the name that a computed key decides.
fn named_by_key(function, key):
  if _is(key, "string"): function.shown = key
  else: function.shown = "[" + _slice(key.shown, 7, len(key.shown) - 1) + "]"
  return function

// `new`. The `data` of a class is a function that takes `new.target` in the place of `this`.

fn is_constructor(value):
  if not is_kind(value, "function"): return false
  if value.flavor == "bound": return is_constructor(value.data)
  return value.flavor == "function" or value.flavor == "class"

fn construct(class, arguments, text):
  if not is_constructor(class): throw type_error(text and text + " is not a constructor")
  return construct_as(class, arguments, class)

fn construct_as(class, arguments, target):
  if class.flavor == "class": return call(class.data, target, arguments)
  if class.flavor == "bound": _refuse("`new` with a bound function")
  this = instantiate(target, "object", none)
  result = call(class, this, arguments)
  if is_object(result): return result
  return this

fn instantiate(target, kind, data):
  prototype = get(target, "prototype")
  return new_object(target.shown, kind, is_object(prototype) and as_prototype(prototype) or object_prototype(), data)

fn as_prototype(value):
  if _same(value, NULL): return none
  if not is_object(value): throw type_error(none)
  if not _is(value, "record"): _refuse("an array or a promise as a prototype")
  return value

// Classes.

// The fields and private methods of each class that has any: lists of [key, function, is a field].
FIELDS = {}

// `parent` is `pending` without `extends`, and `constructor` none if the class has none.
fn new_class(name, parent, constructor):
  fn reject_call():
    throw type_error(name and f"Class constructor {name} cannot be invoked without 'new'" or none)
  fn construct_by_default(this, arguments):
    if _same(parent, pending): return construct_base(class, this)
    return construct_parent(class, arguments, this, pending)
  class = new_function(reject_call, name, "class", false, 0, false, constructor and constructor.length or 0)
  class.data = constructor or native(construct_by_default, name)
  prototype = object_with({})
  if not _same(parent, pending):
    if _same(parent, NULL): _refuse("`extends null`")
    if not is_constructor(parent): throw type_error(none)
    class.proto = parent
    prototype.proto = as_prototype(get(parent, "prototype"))
  define(prototype, "constructor", class, "hidden")
  define(class, "prototype", prototype, "hidden readonly fixed")
  return class

fn home_object(class, is_static):
  return is_static and class or class.props["prototype"]

fn define_method(class, is_static, key, half, function):
  object = home_object(class, is_static)
  if is_kind(key, "private"):
    key.data = key.data or {"get": none, "set": none, "method": none}
    key.data[half] = function
    if is_static: class.props[key] = none
    else: add_field(class, key, none)
  elif half == "method": define(object, key, function, "hidden")
  else: define_accessor(object, key, half, function, "hidden")

fn add_field(class, key, initializer):
  fields = FIELDS.get(class, [])
  is_method = is_kind(key, "private") and key.data != none
  place = not is_method and len(fields) or 0
  _splice(fields, place, place, [[key, initializer]])
  FIELDS[class] = fields

fn initialize_field(object, key, initializer):
  value = initializer and call(initializer, object, [])
  if not is_kind(key, "private") and not own_record(object).is_extensible: throw type_error(none)
  define(own_record(object), key, value, "")

fn initialize_fields(class, object):
  for key, initializer in FIELDS.get(class, []): initialize_field(object, key, initializer)
  return object

fn construct_base(class, target):
  return initialize_fields(class, instantiate(target, "object", none))

// `super(...)`, where `this` is what the constructor has so far.
fn construct_parent(class, arguments, target, this):
  if not is_constructor(class.proto): throw type_error(none)
  object = construct_as(class.proto, arguments, target)
  if not _same(this, pending):
    throw new_error("ReferenceError", "Super constructor may only be called once")
  return initialize_fields(class, object)

fn initialized_this(this):
  if not _same(this, pending): return this
  throw new_error("ReferenceError", "Must call super constructor in derived class before " +
                  "accessing 'this' or returning from derived constructor")

// What `new` gives when a class's constructor returns.
fn constructed(result, this, is_derived):
  if is_object(result): return result
  if is_derived and result != none:
    throw type_error("Derived constructors may only return object or undefined")
  return initialized_this(this)

fn get_super(class, is_static, key, this):
  return lookup(home_object(class, is_static).proto, to_key(key), this)

// A private name is a key that only its class can spell. Its `data` holds its method or accessor.

fn new_private_name(name):
  return new_primitive(name, "private", none)

fn has_private(name, object):
  if not is_object(object): throw type_error(none)
  return name in own_record(object).props

fn get_private(object, name):
  if not has_private(name, object): throw type_error(none)
  if not name.data: return own_record(object).props[name]
  return name.data["method"] or call(name.data["get"], object, [])

fn set_private(object, name, value):
  if not has_private(name, object): throw type_error(none)
  if name.data: call(name.data["set"], object, [value])
  else: own_record(object).props[name] = value
  return value

// Function.prototype

Function___statics = ""
Function___methods = "apply bind call toString arguments caller @hasInstance"

fn function_prototype():
  return INTRINSICS.get("Function") or new_prototype("Function", object_prototype(), _members("Function"))

fn special_function_prototype(flavor):
  if flavor == "class" or flavor == "bound": return function_prototype()
  return INTRINSICS.get(flavor) or new_prototype(flavor, function_prototype(), {"_methods": "@toStringTag"})

fn global__Function(owner):
  return class_of(function_prototype())

fn Function__call(this, receiver, arguments):
  return call(this, receiver, tail(arguments, 1))

fn Function__apply(this, receiver, values):
  if is_nullish(values): return call(this, receiver, [])
  if not is_object(values): throw type_error("CreateListFromArrayLike called on non-object")
  return call(this, receiver, items_by_index(values))

fn Function__bind(this, receiver, arguments):
  first = tail(arguments, 1)
  length = callable(this).length
  if length != none: length = length > len(first) and length - len(first) or 0
  code = fn(more): call(this, receiver, first + more)
  bound = new_function(code, "bound " + to_string(get(this, "name")), "bound", false, 0, true, length)
  bound.data = this
  return bound

// The items of anything that has a length.
fn items_by_index(source):
  items = []
  for index in range(to_integer(get(source, "length"))): items.append(get_item(source, index))
  return items
