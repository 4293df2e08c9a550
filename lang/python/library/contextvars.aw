// `contextvars`. A task's context is none, or a map from variable to value that never changes, so that
// the tasks which it makes can share it.

contextvars____name__ = "contextvars"

contextvars__ContextVar = py_class("_contextvars", "ContextVar", _members("ContextVar"), OBJECT)
contextvars__Token = py_class("_contextvars", "Token", _members("ContextToken"), OBJECT)

fn ContextVar____new__(cls, name, keywords = none):
  keywords = keywords or {}
  if not _is(name, "string") or keywords.keys() not in [[], ["default"]]: _refuse("such a ContextVar")
  return {name = name, cls = cls, fallback = keywords.get("default", pending)}

fn ContextVar____class_getitem__(cls, item): return cls

fn ContextVar__name(owner): return owner.name

fn context_value(variable): return (_context() or {}).get(variable, pending)

// `pending` takes the variable's value away.
fn set_context_value(variable, value):
  context = {}
  for other, kept in (_context() or {}).items(): context[other] = kept
  if _is(value, "pending"): context.pop(variable, none)
  else: context[variable] = value
  LOOPS.has_context = true
  _set_context(context)

fn ContextVar__get(self, rest):
  for value in [context_value(self)] + rest + [self.fallback]:
    if not _is(value, "pending"): return value
  throw py_exception(builtins__LookupError, [self])

fn ContextVar__set(self, value):
  receipt = {is_used = false, cls = contextvars__Token, variable = self, old = context_value(self), task = _task()}
  set_context_value(self, value)
  return receipt

fn ContextVar__reset(self, token_):
  if not py_is(token_, contextvars__Token) or token_.is_used or not _same(token_.variable, self):
    _refuse("resetting a ContextVar with this token")
  if not _same(token_.task, _task()): _refuse("resetting a ContextVar in another task")
  token_.is_used = true
  set_context_value(self, token_.old)

fn ContextToken__var(owner): return owner.variable

fn ContextToken__old_value(owner):
  if _is(owner.old, "pending"): _refuse("Token.MISSING")
  return owner.old

fn ContextToken____enter__(self): return self

fn ContextToken____exit__(self, kind, exception, traceback): ContextVar__reset(self.variable, self)
