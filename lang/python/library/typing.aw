// `typing`, `abc` and `types`. Annotations are never evaluated; these are for the few places where
// a type is a value.

typing____name__ = "typing"
collections__abc____name__ = "collections.abc"
typing__TYPE_CHECKING = false

HINT = py_class("typing", "type hint", _members("py_hint"), OBJECT)
TYPE_HINT = {name = "type hint", cls = HINT}

py_hint___is_nameless = true

fn py_hint____getitem__(self, parameters): return self
fn py_hint____or__(self, other): return self
fn py_hint____ror__(self, other): return self
fn py_hint____eq__(self, other): _refuse("comparing type hints")

// `list[int]`, `Generic[T]`. Of a class that can be derived from or called, it gives the class
// itself.
fn py_optional__subscript_class(type):
  if type.module == "builtins": return TYPE_HINT
  return type

fn typing__TypeVar(name, rest, keywords = none): return TYPE_HINT
fn typing__ParamSpec(name): return TYPE_HINT
fn typing__cast(typ, val): return val
fn typing__NewType(name, tp): return fn(value): value
fn typing__final(f): return f
fn typing__override(f): return f
fn typing__overload(f): return fn(rest, keywords): _refuse("calling an overload")

typing__Generic = py_class("typing", "Generic", _members("py_generic"), OBJECT)
typing__Protocol = py_class("typing", "Protocol", _members("py_protocol"), typing__Generic)
typing__TypedDict = py_class("typing", "TypedDict", _members("py_typed_dict"), OBJECT)

py_generic___subclassable = true
py_generic___attributes = " "
py_protocol___subclassable = true
py_protocol___is_structural = true
py_typed_dict___subclassable = true
py_typed_dict___is_structural = true

fn py_protocol___prepare(type):
  py_abstract___prepare(type)
  if py_is_structural(type):
    type.maker = fn(rest, keywords): py_type_error("Protocols cannot be instantiated")

fn py_typed_dict___prepare(type): type.maker = builtins__dict____call__

abc____name__ = "abc"
abc__ABC = py_class("abc", "ABC", _members("py_abstract"), OBJECT)

py_abstract___subclassable = true
py_abstract___attributes = " register "

fn abc__abstractmethod(funcobj):
  if not py_is(funcobj, FUNCTION): _refuse("`abstractmethod` on something that is no function")
  funcobj.attrs["__isabstractmethod__"] = true
  return funcobj

fn py_is_abstract(member):
  if py_is(member, FUNCTION): return "__isabstractmethod__" in member.attrs
  is_wrapper = (py_type(member).is_library and
                py_type_name(member) in ["property", "classmethod", "staticmethod"])
  return is_wrapper and py_is_abstract(member.function)

fn py_abstract___prepare(type):
  names = []
  for ancestor in type.mro:
    for name in ancestor.members:
      if "'" + name + "'" not in names and py_is_abstract(py_lookup(type, name)):
        names.append("'" + name + "'")
  if not names: return
  text = ("Can't instantiate abstract class " + type.name +
          " without an implementation for abstract method" + (len(names) > 1 and "s " or " ") +
          _concat(py_sort(names, none, false), ", "))
  type.maker = fn(rest, keywords): py_type_error(text)

// Base classes that only supply a method or two.
fn py_interface(module, name, members): return py_class(module, name, members, abc__ABC)

contextlib__AbstractContextManager = py_interface("contextlib", "AbstractContextManager",
                                                  _members("py_manager"))
contextlib__AbstractAsyncContextManager = py_interface("contextlib", "AbstractAsyncContextManager",
                                                       _members("py_async_manager"))

py_manager___subclassable = true
py_manager___is_structural = true
py_async_manager___subclassable = true
py_async_manager___is_structural = true

fn py_manager____enter__(self): return self
async fn py_async_manager____aenter__(self): return self

types____name__ = "types"
types__SimpleNamespace = py_open(py_class("types", "SimpleNamespace", _members("SimpleNamespace"),
                                          OBJECT))

SimpleNamespace___attributes = " () "

fn SimpleNamespace____new__(cls, keywords): return {attrs = keywords, cls = cls}

fn SimpleNamespace____eq__(self, other):
  return py_is(other, self.cls) and py_equal(py_dict(self.attrs), py_dict(other.attrs))

fn SimpleNamespace____repr__(self):
  texts = []
  for name, value in self.attrs.items(): texts.append(name + "=" + py_repr(value))
  return "namespace(" + _concat(texts, ", ") + ")"
