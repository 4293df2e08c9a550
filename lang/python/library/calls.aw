// Functions and methods as values, and matching a call's arguments with the parameters.

FUNCTION = py_open(py_class("builtins", "function", _members("function"), OBJECT))
METHOD = py_class("builtins", "method", _members("method"), OBJECT)

// `shape` has a letter for each parameter: positional only, ordinary, the rest, keyword only, or
// `w` for the other keywords. `defaults` is none, or a map from a parameter's place.
fn py_function(qualified_name, code, shape, defaults, doc):
  arity = len(shape)
  if "r" in shape or "k" in shape or "w" in shape: arity = -1
  return {qualified_name = qualified_name, cls = FUNCTION, arity = arity, code = code,
          starter = none, shape = shape, defaults = defaults, attrs = {}, doc = doc}

function___attributes = " "

// What the `__get__` of a callable does.
fn py_get_method(callable, instance):
  return _is(instance, "none") and callable or py_method(callable, instance)

fn function____name__(owner): return _signature(owner.code)[0]

fn function___set___name__(self, name):
  self.attrs["__name__"], PY_RENAMED[_signature(self.code)[0]] = name, true

fn function___set___doc__(self, doc): self.attrs["__doc__"] = doc

fn function____doc__(owner):
  if owner.doc and ("\n" in owner.doc or "\t" in owner.doc or owner.doc[0] == " "):
    _refuse("reading a docstring that CPython would unindent")
  return owner.doc

fn function____qualname__(owner): return owner.attrs.get("__qualname__", owner.qualified_name)

// The names of the functions that have been given another. Their coroutines and generators have
// not.
PY_RENAMED = {}

fn py_code_name(name):
  if name in PY_RENAMED: _refuse("the `__name__` of what a renamed function has made")
  return name

fn py_method(function, receiver): return {function = function, cls = METHOD, receiver = receiver}

fn method___getattr(method, name):
  if name == "__self__": return method.receiver
  return py_getattr(method.function, name)

fn method____eq__(self, other):
  return (py_is(other, METHOD) and _same(self.function, other.function) and
          _same(self.receiver, other.receiver))

// Gives a closure and its arguments, for `_apply`.
fn py_bind(callee, arguments, named = none):
  if _is(callee, "function"): return py_bind_library(callee, arguments, named)
  if not _is(callee, "record"): py_lacks(callee, "", " object is not callable")
  type = callee.cls
  if _same(type, FUNCTION):
    if named or len(arguments) != callee.arity: arguments = py_arrange(callee, arguments, named)
    if callee.starter: return [callee.starter, callee.code, arguments]
    return [callee.code] + arguments
  if _same(type, METHOD): return py_bind(callee.function, [callee.receiver] + arguments, named)
  if type.is_meta and callee.maker: return py_bind(callee.maker, arguments, named)
  if type.is_meta: return [py_construct, callee, arguments, named]
  if "_bind" in type.members: return type.members["_bind"](callee, arguments, named)
  member = py_lookup(type, "__call__")
  if _is(member, "pending"): py_lacks(callee, "", " object is not callable")
  return py_bind(py_bound(member, callee, type), arguments, named)

fn py_call(callee, arguments, named = none): return _apply(py_bind(callee, arguments, named))

// A built-in class of the machine's own values is a class only in name, unless it has a maker.
fn py_construct(type, arguments, named):
  new = py_lookup(type, "__new__")
  if _is(new, "pending") or (type.is_library and _same(new, OBJECT.members.get("__new__"))):
    _refuse("calling the class `" + type.name + "`")
  instance = py_call(new, [type] + arguments, named)
  init = py_lookup(type, "__init__")
  if _is(init, "pending") or _same(init, OBJECT.members.get("__init__")): return instance
  if not py_isinstance(instance, type): return instance
  result = py_call(py_bound(init, instance, type), arguments, named)
  if not _is(result, "none"):
    py_type_error("__init__() should return None, not '" + py_type_name(result) + "'")
  return instance

fn py_bind_library(function, arguments, named):
  name, parameters, defaults, is_async, is_generator = _signature(function)
  if (len(arguments) == len(parameters) and not named and "rest" not in parameters and
      "keywords" not in parameters):
    return [function] + arguments
  required = len(parameters) - len(defaults)
  left = {}
  for key in named or left: left[key] = named[key]
  call, used = [function], 0
  for parameter in parameters:
    if parameter[-1] == "_": parameter = _slice(parameter, 0, len(parameter) - 1)
    if parameter == "rest":
      call.append(_slice(arguments, used, len(arguments)))
      used = len(arguments)
    elif parameter == "keywords":
      call.append(left)
      left = {}
    elif used < len(arguments):
      call.append(arguments[used])
      used += 1
    elif parameter in left and py_takes_keyword(name, parameter): call.append(left.pop(parameter))
    elif len(call) > required: call.append(defaults[len(call) - 1 - required])
    else: break
  if used < len(arguments) or left or len(call) <= len(parameters):
    _refuse("calling `" + py_public_name(name) + "` with these arguments")
  return call

// CPython's built-ins, and the methods of its values, take only a few arguments by keyword.
fn py_takes_keyword(function_name, parameter):
  owner = _slice(function_name or "", 0, _find(function_name or "", "_", 0) + 1)
  if " " + owner + " " not in " builtins_ deque_ dict_ list_ math_ set_ str_ tuple_ ": return true
  return " " + parameter + " " in PY_KEYWORDS

PY_KEYWORDS = (
  " abs_tol base count end file flush keepends key maxlen maxsplit mod ndigits rel_tol reverse " +
  "sep start strict ")

// "asyncio.sleep" for "asyncio__sleep".
fn py_public_name(name):
  at = _find(name or "", "__", 1)
  if at < 0: return name or "a built-in"
  return _slice(name, 0, at) + "." + _slice(name, at + 2, len(name))

// One argument for each parameter of a function of the program.
fn py_arrange(function, arguments, named):
  shape, names = function.shape, _signature(function.code)[1]
  values, used, missing, others = [], 0, [], {}
  for key in named or others: others[key] = named[key]
  for i in range(len(shape)):
    kind, name = shape[i], names[i]
    is_named = (kind == "o" or kind == "k") and name in others
    if kind == "r" or kind == "w":
      values.append(PY_OPTIONAL["gather"](kind, _slice(arguments, used, len(arguments)), others))
      if kind == "r": used = len(arguments)
      else: others = {}
    elif used < len(arguments) and kind != "k":
      if is_named: py_call_error(function, "got multiple values for argument '" + name + "'")
      values.append(arguments[used])
      used += 1
    elif is_named: values.append(others.pop(name))
    elif function.defaults and i in function.defaults: values.append(function.defaults[i])
    elif kind != "k": missing.append("'" + name + "'")
    elif not missing:
      _refuse("calling `" + function.qualified_name + "` without its keyword `" + name + "`")
  if others or ("k" in shape and used < len(arguments)):
    _refuse("calling `" + function.qualified_name + "` with keywords that do not fit")
  if used < len(arguments): py_too_many_arguments(function, used, len(arguments))
  if missing: py_too_few_arguments(function, missing)
  return values

fn py_optional__gather(kind, positional, named):
  if kind == "r": return py_tuple(positional)
  return py_dict(named)

fn py_call_error(function, text): py_type_error(function____qualname__(function) + "() " + text)

fn py_too_many_arguments(function, most, given):
  takes = most + " positional argument" + (most != 1 and "s" or "")
  if function.defaults:
    takes = "from " + (most - len(function.defaults)) + " to " + most + " positional arguments"
  py_call_error(function,
                "takes " + takes + " but " + given + (given == 1 and " was" or " were") + " given")

fn py_too_few_arguments(function, names):
  count = len(names)
  if count > 1: names[-1] = "and " + names[-1]
  py_call_error(function, "missing " + count + " required positional argument" +
                (count > 1 and "s" or "") + ": " + _concat(names, count > 2 and ", " or " "))

// The keywords of a call that has `**x`. The list has keys and values, and the key of an `x` is
// `pending`.
fn py_keywords(items):
  named = {}
  for i in range(0, len(items), 2):
    pairs = [[items[i], items[i + 1]]]
    if _is(items[i], "pending"): pairs = py_mapping_pairs(items[i + 1])
    for key, value in pairs:
      if not _is(key, "string") or key in named:
        _refuse("a keyword that is repeated or is no string")
      named[key] = value
  return named

fn py_is_callable(value):
  if not _is(value, "record"): return _is(value, "function")
  type = value.cls
  if _same(type, FUNCTION) or _same(type, METHOD) or type.is_meta or "_bind" in type.members:
    return true
  return not _is(py_lookup(type, "__call__"), "pending")

fn py_is_coroutine_function(value):
  if _is(value, "function"): return _signature(value)[3]
  if py_is(value, FUNCTION): return _signature(value.code)[3] and not value.starter
  if (py_is(value, METHOD) or
      (_is(value, "record") and value.cls.name == "partial" and value.cls.is_library)):
    return py_is_coroutine_function(value.function)
  return false

// A function with the name of `wrapped`, whose calls go to `closure(arguments, keywords)`.
fn py_wrap(wrapped, closure): return {wrapped = wrapped, cls = WRAPPER, closure = closure}

WRAPPER = py_class("builtins", "function", _members("py_wrapper"), OBJECT)

fn py_wrapper___bind(wrapper, arguments, named): return [wrapper.closure, arguments, named or {}]
fn py_wrapper___getattr(wrapper, name): return py_getattr(wrapper.wrapped, name)
fn py_wrapper____get__(self, instance, type): return py_get_method(self, instance)
