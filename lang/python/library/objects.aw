// Classes of the library, the class of a value, and reading attributes.

builtins____name__ = "builtins"

OBJECT = py_new_class("builtins", "object", {}, [], none)
TYPE = py_make_type(OBJECT, _members("type"))

// Helpers that are linked only if the reader mentions them.
PY_OPTIONAL = _members("py_optional")

// `maker` is what a call of the class runs, if that is not `__new__` and `__init__`.
fn py_new_class(module, name, members, ancestors, metaclass):
  cls = {name = name, cls = metaclass, members = members, mro = none, is_open = false,
         is_meta = false, is_library = true, maker = none, module = module, qualified_name = name,
         details = none}
  cls.mro = [cls] + ancestors
  return cls

fn py_make_type(object, members):
  type = py_new_class("builtins", "type", members, [object], none)
  type.cls, object.cls, type.is_meta = type, type, true
  return type

fn py_class(module, name, members, base):
  cls = py_new_class(module, name, members, base.mro, TYPE)
  cls.is_open = base.is_open
  return cls

fn py_open(cls):
  cls.is_open = true
  return cls

fn py_with_maker(cls, maker):
  cls.maker = maker
  return cls

NONE = py_class("builtins", "NoneType", _members("NoneType"), OBJECT)
INT = py_class("builtins", "int", _members("int"), OBJECT)
BOOL = py_class("builtins", "bool", _members("NoneType"), INT)
FLOAT = py_class("builtins", "float", _members("float"), OBJECT)
STR = py_class("builtins", "str", _members("str"), OBJECT)
LIST = py_class("builtins", "list", _members("list"), OBJECT)
BUILTIN = py_class("builtins", "builtin_function_or_method", {}, OBJECT)
PY_CLASSES = {"none": NONE, "bool": BOOL, "int": INT, "float": FLOAT, "string": STR, "list": LIST,
              "function": BUILTIN}

NoneType___attributes = " "

fn py_type(value):
  if _is(value, "record"): return value.cls
  if _is(value, "coroutine task promise"): return async_type(value)
  return PY_CLASSES[_kind(value)]

fn py_type_name(value): return py_type(value).name

fn py_is(value, cls): return _is(value, "record") and _same(value.cls, cls)

fn py_is_class(value): return _is(value, "record") and value.cls.is_meta

fn py_issubclass(derived, base):
  for ancestor in derived.mro:
    if _same(ancestor, base): return true
  return false

fn py_isinstance(value, base): return py_issubclass(py_type(value), base)

fn py_lookup(type, name):
  for ancestor in type.mro:
    if name in ancestor.members: return ancestor.members[name]
  return pending

// Whether CPython's class surely lacks the attribute, or the operator, that this one lacks.
fn py_surely_lacks(type, name):
  for ancestor in type.mro:
    if not ancestor.is_library or _same(ancestor, OBJECT): continue
    attributes = py_lookup(ancestor, "_attributes")
    if _is(attributes, "pending") or " " + name + " " in attributes: return false
    if _find(name, "_", 0) == 0: return false
  return _find(name, "__", 0) != 0 or " " + name + " " in PY_PROTOCOL_NAMES

// Special methods that `object` lacks.
PY_PROTOCOL_NAMES = (
  " __aenter__ __aexit__ __aiter__ __anext__ __await__ __call__ __enter__ __exit__ __iter__ " +
  "__len__ __next__ ")

// Raises the TypeError for a missing operation. `before` and `after` go around the class's name.
fn py_lacks(value, before, after):
  text = before + "'" + py_type_name(value) + "'" + after
  if _is(value, "coroutine") or py_surely_lacks(py_type(value), "()"): py_type_error(text)
  _refuse("this use of a `" + py_type_name(value) + "`")

// What a member of a class gives when it is read from `value`, which is `pending` for the class
// itself.
fn py_bound(member, value, type):
  if _is(member, "function"):
    parameters = _signature(member)[1]
    role = parameters and parameters[0]
    if role == "cls": return py_method(member, type)
    if role != "self" and role != "owner": return member
    if role == "self" and _is(value, "pending"): return member
    if role == "self": return py_method(member, value)
    if _is(value, "pending"): _refuse("reading a built-in property from its class")
    return member(value)
  if not _is(member, "record"): return member
  if _same(member.cls, FUNCTION):
    return _is(value, "pending") and member or py_method(member, value)
  getter = py_lookup(member.cls, "__get__")
  if _is(getter, "pending"): return member
  if _is(value, "pending"): value = none
  if _is(getter, "function"): return getter(member, value, type)
  return py_call(getter, [member, value, type])

// Calls a special method. It gives `pending` if the value has none of that name.
fn py_special(value, name, arguments):
  type = py_type(value)
  member = py_lookup(type, name)
  if _is(member, "pending none"): return pending
  if _is(member, "function"): return _apply([member, value] + arguments)
  return py_call(py_bound(member, value, type), arguments)

fn py_getattr(value, name):
  if _is(value, "record"):
    type = value.cls
    if type.is_open and name in value.attrs: return value.attrs[name]
    if "_getattr" in type.members: return type.members["_getattr"](value, name)
  else:
    type = py_type(value)
  member = py_lookup(type, name)
  if not _is(member, "pending"): return py_bound(member, value, type)
  member = py_special(value, "__getattr__", [name])
  if not _is(member, "pending"): return member
  if not py_surely_lacks(type, name): _refuse("`" + type.name + "." + name + "`")
  throw py_error(builtins__AttributeError,
                 "'" + type.name + "' object has no attribute '" + name + "'")

fn type___getattr(type, name):
  if name == "__name__": return type.name
  if name == "__qualname__": return type.qualified_name
  if name == "__module__": return type.module
  if "class_attribute" in PY_OPTIONAL: return PY_OPTIONAL["class_attribute"](type, name)
  member = py_lookup(type, name)
  if _is(member, "pending") or _find(name, "_", 0) == 0: _refuse("`" + type.name + "." + name + "`")
  return py_bound(member, pending, type)

fn type____repr__(self):
  if self.module == "builtins": return "<class '" + self.name + "'>"
  return "<class '" + self.module + "." + self.qualified_name + "'>"

fn py_truth(value):
  if not _is(value, "record"): return value
  answer = py_special(value, "__bool__", [])
  if _is(answer, "bool"): return answer
  if not _is(answer, "pending"): _refuse("a `__bool__` that gives no bool")
  answer = py_special(value, "__len__", [])
  return _is(answer, "pending") or answer > 0

fn py_undefined(name): throw py_error(builtins__NameError, "name '" + name + "' is not defined")

fn py_unbound_local(name):
  throw py_error(builtins__UnboundLocalError, "cannot access local variable '" + name +
                 "' where it is not associated with a value")

fn py_unbound_free(name):
  throw py_error(builtins__NameError, "cannot access free variable '" + name +
                 "' where it is not associated with a value in enclosing scope")

// A value that only prints as its name.
fn py_singleton(name, class_name):
  return {name = name, cls = py_class("builtins", class_name, _members("py_singleton"), OBJECT)}

fn py_singleton____repr__(self): return self.name

builtins__Ellipsis = py_singleton("Ellipsis", "ellipsis")
builtins__NotImplemented = py_singleton("NotImplemented", "NotImplementedType")
