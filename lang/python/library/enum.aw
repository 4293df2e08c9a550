// `enum`: plain enumerations. A class's `details.fields` maps each name to its member.

enum____name__ = "enum"

ENUM_TYPE = py_metaclass(py_class("enum", "EnumType", _members("EnumType"), TYPE))
enum__Enum = py_class("enum", "Enum", _members("Enum"), OBJECT)
enum__auto = py_class("enum", "auto", _members("py_auto"), OBJECT)

fn py_metaclass(type):
  type.is_meta = true
  return type

fn py_auto____new__(cls): return {name = "auto", cls = cls}

Enum___subclassable = true
Enum___attributes = " name value "

fn Enum___prepare(type):
  is_text = py_issubclass(type, STR)
  if (len(type.details.bases) > (is_text and 2 or 1) or
      _is(py_lookup(type, "__init__"), "record") or "__new__" in type.members):
    _refuse("an enumeration with several bases, `__init__` or `__new__`")
  if is_text: py_prefer_enum_methods(type)
  type.cls, type.details.fields, type.maker = ENUM_TYPE, {}, fn(value): py_enum_member(type, value)
  next = 1
  for name, value in type.members.items():
    if (py_is_special_name(name) or py_is(value, FUNCTION) or
        not _is(py_lookup(py_type(value), "__get__"), "pending")):
      continue
    if name == "_getattr": continue
    if is_text and py_is(value, enum__auto) and py_issubclass(type, enum__StrEnum):
      value = str__lower(name)
    if is_text and not _is(value, "string"):
      _refuse("a member of a `str` enumeration that is no string")
    if name[0] == "_": _refuse("`" + name + "` in an enumeration")
    if py_is(value, enum__auto):
      value = next or _refuse("`auto()` after a value that is no positive integer")
    if not _is(value, "int") or value < 0: next = none
    elif next and value >= next or not type.details.fields: next = value + 1
    member = (py_find_member(type, value) or {name = type.name + "." + name, cls = type,
                                              text = value, attrs = {"name": name, "value": value}})
    type.members[name], type.details.fields[name] = member, member

// A member that is also a string still prints as a member, except in a StrEnum.
fn py_prefer_enum_methods(type):
  for name in py_issubclass(type, enum__StrEnum) and ["__repr__"] or ["__repr__", "__str__",
                                                                      "__format__"]:
    if _is(py_lookup(type, name), "function"): type.members[name] = enum__Enum.members[name]

enum__StrEnum = py_string_enum(DERIVED_STR, enum__Enum)

fn py_string_enum(text, enum):
  type = py_class("enum", "StrEnum", _members("py_generic"), enum)
  type.mro = [type, text, STR] + enum.mro
  return type

fn py_find_member(type, value):
  for member in type.details.fields.values():
    if _same(member, value) or py_equal(member.attrs["value"], value): return member

fn py_enum_member(type, value):
  return (py_find_member(type, value) or
          py_value_error(py_repr(value) + " is not a valid " + type.qualified_name))

// Without the aliases.
fn py_enum_members(type):
  members = []
  for name, member in type.details.fields.items():
    if member.attrs["name"] == name: members.append(member)
  return members

fn enum__unique(enumeration):
  if len(py_enum_members(enumeration)) < len(enumeration.details.fields):
    _refuse("a `unique` enumeration with an alias")
  return enumeration

fn Enum____str__(self): return self.name
fn Enum____repr__(self): return "<" + self.name + ": " + py_repr(self.attrs["value"]) + ">"
fn Enum____format__(self, spec): return py_format(py_str(self), spec)
fn Enum____setattr__(self, name, value): _refuse("changing a member of an enumeration")

fn EnumType___steps(self): return py_sequence_steps(py_enum_members(self))
fn EnumType____len__(self): return len(py_enum_members(self))
fn EnumType____bool__(self): return true
fn EnumType____contains__(self, value): return not not py_find_member(self, value)

fn EnumType____reversed__(self):
  return py_iterator("generator", py_sequence_steps(py_reversed(py_enum_members(self))))

fn EnumType____repr__(self): return "<enum '" + self.name + "'>"
fn EnumType___getattr(type, name): return type___getattr(type, name)

fn EnumType____getitem__(self, name):
  return self.details.fields.get(py_key(name, "dict key")) or py_key_error(name)
