// Classes that a program defines, setting attributes, and the built-ins for both.

// The special names that a class may define. Any other would be ignored, so it is refused.
PY_SPECIAL_NAMES = (
  " init new repr str format bool len eq ne lt le gt ge hash call iter next reversed contains " +
  "getitem setitem delitem missing getattr setattr delattr get set_name enter exit aenter aexit " +
  "aiter anext await neg pos invert abs int float round add sub mul truediv floordiv mod pow " +
  "matmul and or xor lshift rshift radd rsub rmul rtruediv rfloordiv rmod rpow rmatmul rand ror " +
  "rxor iadd isub imul itruediv ifloordiv imod ipow iand ior ixor post_init init_subclass " +
  "match_args slots ")

// Members that mean something to the library: see README.md.
PY_HOOK_NAMES = " _bind _getattr _is_dict _stand_in _steps _unordered "

// `annotations` maps each annotated name to the head of its annotation.
fn py_define_class(name, qualified_name, bases, members, annotations, doc):
  OBJECT.members = _members("object")
  for member in members:
    if " " + member + " " in PY_HOOK_NAMES:
      _refuse("a member of a class that is named `" + member + "`")
    if not py_is_special_name(member): continue
    if " " + _slice(member, 2, len(member) - 2) + " " not in PY_SPECIAL_NAMES:
      _refuse("defining `" + member + "`")
  if "__eq__" in members and "__hash__" not in members: members["__hash__"] = none
  members["__doc__"] = py_plain_doc(doc)
  for i in range(len(bases)):
    if _same(bases[i], STR): bases[i] = PY_OPTIONAL.get("derived_str", STR)
  type = py_new_class("__main__", name, members, py_linearize(bases or [OBJECT]), TYPE)
  type.qualified_name, type.is_open, type.is_library = qualified_name, true, false
  type.details = {bases = bases or [OBJECT], annotations = annotations, fields = none}
  for ancestor in type.mro:
    if ancestor.is_library and "_prepare" in ancestor.members: ancestor.members["_prepare"](type)
  return type

fn py_is_special_name(name):
  return len(name) > 4 and _find(name, "__", 0) == 0 and _find(name, "__", len(name) - 2) > 0

fn py_plain_doc(doc):
  if doc and ("\n" in doc or "\t" in doc or doc[0] == " "): return {doc = doc, cls = OPAQUE}
  return doc

// The class of values that can be passed around, and nothing else.
OPAQUE = py_class("builtins", "opaque value", _members("py_opaque"), OBJECT)

py_opaque___is_nameless = true

fn py_opaque____eq__(self, other):
  return _same(self, other) or (not _is(other, "none") and
                                _refuse("comparing a value that is not modelled"))

// Runs once the methods can read `__class__`.
fn py_announce_class(type):
  for name, member in type.members.items():
    if _is(member, "record"): py_special(member, "__set_name__", [type, name])
  hook = py_lookup_after(type, type, "__init_subclass__")
  py_call(hook, [type])
  return type

// The method resolution order of a class with these bases, by the C3 rule, without the class
// itself.
fn py_linearize(bases):
  lines = []
  for base in bases:
    if not py_is_class(base): _refuse("a base that is no class")
    if base.is_library and not _same(base, OBJECT) and "_subclassable" not in base.members:
      if not py_issubclass(base, builtins__BaseException):
        _refuse("deriving a class from `" + base.name + "`")
    lines.append(base.mro + [])
  lines.append(bases + [])
  order = []
  while py_any_left(lines):
    head = py_free_head(lines)
    order.append(head)
    for line in lines:
      if line and _same(line[0], head): line.pop(0)
  return order

fn py_any_left(lines):
  for line in lines:
    if line: return true
  return false

// The first class that starts a line, and comes later in none.
fn py_free_head(lines):
  for candidates in lines:
    is_free = len(candidates) > 0
    for line in lines:
      for i in range(1, len(line)):
        if is_free and _same(line[i], candidates[0]): is_free = false
    if is_free: return candidates[0]
  _refuse("a class whose bases have no consistent order")

fn py_optional__class_attribute(type, name):
  if name == "__mro__" and not type.is_library: return py_tuple(type.mro + [])
  member = py_lookup(type, name)
  if not _is(member, "pending"): return py_bound(member, pending, type)
  if name == "mro" or not py_surely_lacks(type, name): _refuse("`" + type.name + "." + name + "`")
  throw py_error(builtins__AttributeError,
                 "type object '" + type.name + "' has no attribute '" + name + "'")

builtins__object = py_with_maker(OBJECT, builtins__object____call__)

fn builtins__object____call__(): return {attrs = none, cls = OBJECT}

fn object____new__(type, rest, keywords = none):
  if (rest or keywords) and _same(py_lookup(type, "__init__"), object____init__):
    py_type_error(type.name + "() takes no arguments")
  if (rest or keywords) and not _same(py_lookup(type, "__new__"), object____new__):
    _refuse("passing arguments to `object.__new__`")
  return {attrs = {}, cls = type}

fn object____init__(self): pass
fn object____init_subclass__(cls): pass

fn object____setattr__(self, name, value):
  type = py_type(self)
  member = py_lookup(type, name)
  if _is(member, "pending") and type.is_open and name in self.attrs:
    self.attrs[name] = value
    return
  if _is(member, "record") and not _is(py_special(member, "__set__", [self, value]), "pending"):
    return
  if _is(member, "function") or not type.is_open:
    if _is(py_special(self, "_set_" + name, [value]), "pending"): py_cannot_set(type, name)
    return
  if not type.is_library: py_check_slot(type, name)
  self.attrs[name] = value

fn py_cannot_set(type, name): _refuse("setting `" + type.name + "." + name + "`")

// A class whose ancestors all have `__slots__` takes no other attributes.
fn py_check_slot(type, name):
  if name == "__class__" or name == "__dict__": py_cannot_set(type, name)
  for ancestor in type.mro:
    if _same(ancestor, OBJECT): break
    slots = ancestor.members.get("__slots__")
    if _is(slots, "none") or name in (_is(slots, "string") and [slots] or py_list(slots)): return
  py_cannot_set(type, name)

fn py_store_attribute(value, target, name):
  type = py_type(target)
  if type.is_meta:
    if target.is_library or py_is_special_name(name) or not _same(type, TYPE):
      py_cannot_set(target, name)
    target.members[name] = value
    return
  setter = py_lookup(type, "__setattr__")
  if _is(setter, "pending") or _same(setter, object____setattr__):
    object____setattr__(target, name, value)
  else: py_special(target, "__setattr__", [name, value])

fn builtins__setattr(target, name, value):
  py_store_attribute(value, target, py_string_argument(name))

fn builtins__delattr(target, name):
  if not _is(py_special(target, "__delattr__", [name]), "pending"): return
  if not py_type(target).is_open or name not in target.attrs:
    _refuse("deleting the attribute `" + name + "`")
  target.attrs.pop(name)

fn builtins__getattr(value, name, rest):
  try:
    return py_getattr(value, py_string_argument(name))
  catch raw:
    if not rest or not py_isinstance(py_caught(raw), builtins__AttributeError): throw raw
    return rest[0]

fn builtins__hasattr(value, name):
  return not _is(builtins__getattr(value, name, [pending]), "pending")

fn builtins__vars(value):
  if py_type(value).is_library or not _is(py_lookup(value.cls, "__slots__"), "pending"):
    _refuse("the `__dict__` of this value")
  return py_dict(value.attrs)

fn builtins__callable(value): return py_is_callable(value)

builtins__type = py_with_maker(TYPE, builtins__type____call__)

fn builtins__type____call__(value):
  if _is(value, "function") or (py_is(value, METHOD) and _is(value.function, "function")):
    _refuse("the type of a built-in function")
  if "_is_nameless" in py_type(value).members: _refuse("the type of this value")
  return py_type(value)

fn builtins__isinstance(value, classes): return builtins__issubclass(py_type(value), classes)

fn builtins__issubclass(type, classes):
  if py_is(classes, TUPLE) or py_is(classes, UNION):
    for each in classes.items:
      if builtins__issubclass(type, each): return true
    return false
  if not py_is_class(type) or not py_is_class(classes) or py_is_structural(classes):
    _refuse("testing for something that is not a plain class")
  return py_issubclass(type, classes)

fn py_is_structural(type):
  for base in type.details and type.details.bases or []:
    if base.is_library and "_is_structural" in base.members and base.module == "typing": return true
  return type.is_library and "_is_structural" in type.members

// `int | str`
UNION = py_class("typing", "Union", {}, OBJECT)

fn py_union(left, right):
  items = []
  for side in [left, right]:
    if py_is(side, UNION): items += side.items
    elif _is(side, "none"): items.append(NONE)
    else: items.append(side)
  return {items = items, cls = UNION}

SUPER = py_class("builtins", "super", _members("super"), OBJECT)

fn builtins__super(type, receiver): return {type = type, cls = SUPER, receiver = receiver}

// Looks among the ancestors of `type` that come after `start`.
fn py_lookup_after(type, start, name):
  is_after = false
  for ancestor in type.mro:
    if is_after and name in ancestor.members: return ancestor.members[name]
    is_after = is_after or _same(ancestor, start)
  return pending

fn super___getattr(proxy, name):
  receiver, type = proxy.receiver, py_type(proxy.receiver)
  if type.is_meta: receiver, type = pending, proxy.receiver
  member = py_lookup_after(type, proxy.type, name)
  if _is(member, "pending"):
    _refuse("`super()." + name + "`, which no base class of the program has,")
  if name == "__new__": return member
  if name == "__init_subclass__": return py_method(member, type)
  return py_bound(member, receiver, type)

builtins__staticmethod = py_class("builtins", "staticmethod", _members("staticmethod"), OBJECT)

fn staticmethod____new__(cls, function): return {function = function, cls = cls}
fn staticmethod____get__(self, instance, type): return self.function

builtins__classmethod = py_class("builtins", "classmethod", _members("classmethod"), OBJECT)

fn classmethod____new__(cls, function): return {function = function, cls = cls}
fn classmethod____get__(self, instance, type): return py_method(self.function, type)

builtins__property = py_class("builtins", "property", _members("property"), OBJECT)

fn property____new__(cls, fget, fset = none):
  return {name = none, cls = cls, function = fget, store = fset}

fn property__setter(self, function): return property____new__(self.cls, self.function, function)
fn property____set_name__(self, type, name): self.name = name

fn property____get__(self, instance, type):
  if _is(instance, "none"): return self
  if not _is(py_lookup(type, "__getattr__"), "pending"):
    _refuse("a property of a class with `__getattr__`")
  return py_call(self.function, [instance])

fn property____set__(self, instance, value):
  if not self.store:
    throw py_error(builtins__AttributeError, "property '" + self.name + "' of '" +
                   instance.cls.qualified_name + "' object has no setter")
  py_call(self.store, [instance, value])
