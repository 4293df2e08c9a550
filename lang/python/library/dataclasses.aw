// `dataclasses`. The methods that it adds to a class are closures of the library.

dataclasses____name__ = "dataclasses"
dataclasses__FrozenInstanceError = py_exception_class("dataclasses", "FrozenInstanceError",
                                                      builtins__AttributeError)

FIELD = py_class("dataclasses", "Field", _members("Field"), OBJECT)

fn Field__name(owner): return owner.name

fn dataclasses__field(keywords):
  field = {name = none, cls = FIELD, fallback = keywords.pop("default", pending),
           factory = keywords.pop("default_factory", none), is_set = keywords.pop("init", true),
           is_shown = keywords.pop("repr", true), is_compared = keywords.pop("compare", true),
           is_keyword = keywords.pop("kw_only", none)}
  if keywords: _refuse("`dataclasses.field` with `" + keywords.keys()[0] + "`")
  return field

fn dataclasses__dataclass(type = none, rest = none, init = true, repr = true, eq = true,
                          order = false, frozen = false, kw_only = false, slots = false):
  if rest or (order and not eq): _refuse("calling `dataclass` with these arguments")
  if _is(type, "none"):
    return fn(later): dataclasses__dataclass(later, [], init, repr, eq, order, frozen, kw_only,
                                             slots)
  fields = py_collect_fields(type, kw_only)
  type.details.fields = fields
  type.members["__doc__"] = type.members["__doc__"] or {name = "docstring", cls = OPAQUE}
  if init:
    py_add_member(type, "__init__",
                  fn(self, rest, keywords): py_fill_fields(self, type, rest, keywords))
  if repr: py_add_member(type, "__repr__", fn(self): py_dataclass_repr(self, fields))
  if eq: py_add_equality(type, frozen)
  if order: py_add_order(type)
  if frozen: py_freeze(type)
  if slots: type.members["__slots__"] = py_field_names(fields, fn(field): true)
  py_add_member(type, "__match_args__",
                py_field_names(fields, fn(field): field.is_set and not field.is_keyword))
  return type

fn py_add_member(type, name, member):
  if name not in type.members: type.members[name] = member

fn py_field_names(fields, test):
  names = []
  for field in fields:
    if test(field): names.append(field.name)
  return py_tuple(names)

fn py_collect_fields(type, are_keywords):
  fields = {}
  for ancestor in py_reversed(type.mro):
    for field in ancestor.details and ancestor.details.fields or []: fields[field.name] = field
  for name, annotation in type.details.annotations.items():
    if annotation == "InitVar" or annotation == "KW_ONLY":
      _refuse("`dataclasses." + annotation + "`")
    if annotation != "ClassVar": fields[name] = py_declare_field(type, name, are_keywords)
  has_default = false
  for field in fields.values():
    if not field.is_set or field.is_keyword: continue
    if has_default and py_is_required(field):
      _refuse("a field without a default after one that has a default")
    has_default = not py_is_required(field)
  return fields.values()

fn py_is_required(field): return _is(field.fallback, "pending") and not field.factory

fn py_declare_field(type, name, is_keyword):
  field = py_lookup(type, name)
  if not py_is(field, FIELD): field = dataclasses__field({"default": field})
  elif _is(field.fallback, "pending"): type.members.pop(name)
  else: type.members[name] = field.fallback
  if not _is(field.fallback, "pending") and _is(py_stand_in(field.fallback), "list"):
    py_value_error("mutable default " + py_repr(py_type(field.fallback)) + " for field " + name +
                   " is not allowed: use default_factory")
  field.name = name
  if _is(field.is_keyword, "none"): field.is_keyword = is_keyword
  return field

// `__init__`
fn py_fill_fields(instance, type, arguments, named):
  values, missing = [], []
  for field in type.details.fields:
    value = field.fallback
    if field.is_set and arguments and not field.is_keyword: value = arguments.pop(0)
    elif field.is_set and field.name in named: value = named.pop(field.name)
    elif field.is_set and py_is_required(field):
      missing.append(field.is_keyword and "" or "'" + field.name + "'")
    values.append(value)
  if arguments or named or "" in missing:
    _refuse("calling `" + type.name + "` with arguments that do not fit")
  if missing:
    py_too_few_arguments({attrs = {}, qualified_name = type.qualified_name + ".__init__"}, missing)
  for field in type.details.fields:
    value = values.pop(0)
    if _is(value, "pending") and field.factory: value = py_call(field.factory, [])
    if _is(value, "pending"): continue
    if _is(py_lookup(instance.cls, "__setattr__"), "function"):
      object____setattr__(instance, field.name, value)
    else: py_store_attribute(value, instance, field.name)
  if not _is(py_lookup(type, "__post_init__"), "pending"): py_special(instance, "__post_init__", [])

fn py_dataclass_repr(instance, fields):
  texts = []
  for field in fields:
    if field.is_shown: texts.append(field.name + "=" + py_repr(py_getattr(instance, field.name)))
  return instance.cls.qualified_name + "(" + _concat(texts, ", ") + ")"

fn py_compared_values(instance, type):
  values = []
  for field in type.details.fields:
    if field.is_compared: values.append(py_getattr(instance, field.name))
  return values

// A method that compares the fields of two instances of one class.
fn py_field_comparison(type, compare):
  fn method(self, other):
    if not py_is(other, self.cls): return builtins__NotImplemented
    if _same(self, other) and _same(compare, py_are_fields_equal): return true
    return compare(py_compared_values(self, type), py_compared_values(other, type))
  return method

// Unlike a tuple, it takes no value for equal to itself without asking.
fn py_are_fields_equal(a, b):
  for i in range(len(a)):
    if not py_equal(a[i], b[i]): return false
  return true

fn py_add_equality(type, is_frozen):
  if is_frozen and "__eq__" in type.members: _refuse("a frozen dataclass with its own `__eq__`")
  py_add_member(type, "__eq__", py_field_comparison(type, py_are_fields_equal))
  if "__hash__" in type.members: return
  type.members["__hash__"] = none
  if not is_frozen: return
  type.members["__hash__"] = pending
  type.members["_stand_in"] = fn(self): py_stand_in_for_items([self.cls] +
                                                              py_compared_values(self, type))

fn py_add_order(type):
  for spelling in PY_ORDER_METHODS:
    name = PY_ORDER_METHODS[spelling][0]
    if name in type.members: _refuse("an ordered dataclass with its own `" + name + "`")
    type.members[name] = py_field_comparison(type, fn(a, b): py_order_items(a, b, spelling))

fn py_freeze(type):
  fn forbid(self, name, action):
    if not py_is(self, type): _refuse("changing an instance of a subclass of a frozen dataclass")
    throw py_error(dataclasses__FrozenInstanceError, "cannot " + action + " field '" + name + "'")
  type.members["__setattr__"] = fn(self, name, value): forbid(self, name, "assign to")
  type.members["__delattr__"] = fn(self, name): forbid(self, name, "delete")

// The fields of a dataclass or an instance of one, or none.
fn py_fields_of(value):
  for ancestor in (py_is_class(value) and value or py_type(value)).mro:
    if ancestor.details and _is(ancestor.details.fields, "list"): return ancestor.details.fields

fn dataclasses__is_dataclass(obj): return _is(py_fields_of(obj), "list")

fn dataclasses__fields(class_or_instance):
  if not dataclasses__is_dataclass(class_or_instance):
    py_type_error("must be called with a dataclass type or instance")
  return py_tuple(py_fields_of(class_or_instance) + [])

fn dataclasses__replace(instance, keywords):
  for field in dataclasses__fields(instance).items:
    if field.is_set and field.name not in keywords:
      keywords[field.name] = py_getattr(instance, field.name)
  return py_call(instance.cls, [], keywords)

fn dataclasses__asdict(obj):
  entries = {}
  for field in dataclasses__fields(obj).items:
    entries[field.name] = py_plain_data(py_getattr(obj, field.name))
  return py_dict(entries)

fn py_plain_data(value):
  if _is(value, "none bool int float string") or py_type(value).cls.name == "EnumType": return value
  if dataclasses__is_dataclass(value): return dataclasses__asdict(value)
  if py_is(value, TUPLE): return py_tuple(py_plain_data(value.items))
  items = []
  if _is(value, "list"):
    for item in value: items.append(py_plain_data(item))
    return items
  if not py_is(value, DICT):
    _refuse("`asdict` of a field that holds a `" + py_type_name(value) + "`")
  for pair in py_mapping_pairs(value): items += py_plain_data(pair)
  return py_dict_display(items)
