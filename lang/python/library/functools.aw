// `functools` and `operator`.

functools____name__ = "functools"

fn functools__update_wrapper(wrapper, wrapped):
  if not py_type(wrapper).is_open: _refuse("`functools.wraps` on a `" + py_type_name(wrapper) + "`")
  for name in ["__name__", "__qualname__"]: wrapper.attrs[name] = py_getattr(wrapped, name)
  if py_is(wrapped, FUNCTION):
    for name, value in wrapped.attrs.items(): wrapper.attrs[name] = value
  wrapper.attrs["__doc__"] = {name = "docstring", cls = OPAQUE}
  if py_is(wrapped, FUNCTION):
    wrapper.attrs["__doc__"] = wrapped.attrs.get("__doc__", py_plain_doc(wrapped.doc))
  wrapper.attrs["__wrapped__"] = wrapped
  if py_is(wrapper, FUNCTION): PY_RENAMED[_signature(wrapper.code)[0]] = true
  return wrapper

fn functools__wraps(wrapped): return fn(wrapper): functools__update_wrapper(wrapper, wrapped)

functools__partial = py_class("functools", "partial", _members("partial"), OBJECT)

fn partial____new__(cls, function, rest, keywords = none):
  if not py_is_callable(function): py_type_error("the first argument must be callable")
  return {function = function, cls = cls, arguments = rest, named = keywords}

fn partial___bind(partial, arguments, named):
  merged = {}
  for key, value in partial.named.items() + (named or merged).items(): merged[key] = value
  return py_bind(partial.function, partial.arguments + arguments, merged)

fn partial____get__(self, instance, type): return py_get_method(self, instance)
fn partial__func(owner): return owner.function
fn partial__args(owner): return py_tuple(owner.arguments + [])
fn partial__keywords(owner): return py_dict(owner.named)

fn functools__reduce(function, iterable, rest):
  step = py_steps(iterable)
  total = (rest or [step()])[0]
  if _is(total, "pending"): py_type_error("reduce() of empty iterable with no initial value")
  while true:
    item = step()
    if _is(item, "pending"): return total
    total = py_call(function, [total, item])

CACHE = py_open(py_class("functools", "_lru_cache_wrapper", _members("py_cache"), OBJECT))

fn functools__cache(user_function): return py_cache(user_function, none)

fn functools__lru_cache(maxsize = 128):
  if py_is_callable(maxsize): return py_cache(maxsize, 128)
  return fn(function): py_cache(function, maxsize)

// `results` has the one that was used last at its end.
fn py_cache(function, most):
  return functools__update_wrapper({function = function, cls = CACHE, attrs = {}, results = {},
                                    most = most}, function)

fn py_cache____get__(self, instance, type): return py_get_method(self, instance)

fn py_cache__cache_clear(self): self.results = {}

// CPython keeps a lone integer or string apart from the other values that equal it.
fn py_cache____call__(self, rest, keywords = none):
  key = py_stand_in_for_items([len(rest), len(rest) == 1 and _is(rest[0], "int")] + rest +
                              keywords.keys() + keywords.values())
  if _is(key, "list"): py_type_error("unhashable type: '" + key[0] + "'")
  if key in self.results: result = self.results.pop(key)
  else: result = py_call(self.function, rest, keywords)
  self.results[key] = result
  if self.most != none and len(self.results) > self.most: self.results.pop(self.results.keys()[0])
  return result

functools__cached_property = py_class("functools", "cached_property", _members("cached_property"),
                                      OBJECT)

fn cached_property____new__(cls, func): return {name = none, cls = cls, function = func}
fn cached_property____set_name__(self, type, name): self.name = name

fn cached_property____get__(self, instance, type):
  if _is(instance, "none"): return self
  instance.attrs[self.name] = py_call(self.function, [instance])
  return instance.attrs[self.name]

operator____name__ = "operator"

fn operator__add(a, b): return py_add(a, b)
fn operator__sub(a, b): return py_subtract(a, b)
fn operator__mul(a, b): return py_multiply(a, b)
fn operator__itemgetter(item): return fn(container): py_getitem(container, item)

fn operator__attrgetter(name):
  if "." in py_string_argument(name): _refuse("`attrgetter` with a dotted name")
  return fn(value): py_getattr(value, name)
