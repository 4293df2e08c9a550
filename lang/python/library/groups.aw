// Exception groups and `except*`.

builtins__BaseExceptionGroup = py_class("builtins", "BaseExceptionGroup",
                                        _members("BaseExceptionGroup"), builtins__BaseException)
builtins__ExceptionGroup = py_group_class(builtins__BaseExceptionGroup, builtins__Exception)

fn py_group_class(base, other_base):
  type = py_builtin_exception("ExceptionGroup", other_base)
  type.mro = [type, base] + other_base.mro
  return type

fn py_group(message, exceptions):
  type = builtins__ExceptionGroup
  for exception in exceptions:
    if not py_isinstance(exception, builtins__Exception): type = builtins__BaseExceptionGroup
  group = py_exception(type, [message, exceptions])
  group.attrs["message"], group.attrs["exceptions"] = message, py_tuple(exceptions + [])
  texts = []
  for exception in exceptions: texts.append(exception.text)
  group.text = type.name + ": " + BaseExceptionGroup____str__(group) + ": " + _concat(texts, "; ")
  return group

fn BaseExceptionGroup____new__(type, message, exceptions):
  if not _is(exceptions, "list") or not exceptions:
    _refuse("an exception group that is not made from a list of exceptions")
  for exception in exceptions:
    if not py_isinstance(exception, builtins__BaseException):
      _refuse("a group of something that is no exception")
  group = py_group(py_string_argument(message), exceptions)
  if py_issubclass(type, builtins__Exception) and not _same(group.cls, builtins__ExceptionGroup):
    _refuse("an `ExceptionGroup` of a `BaseException`")
  if not type.is_library: group.cls = type
  return group

fn BaseExceptionGroup____init__(self, rest): pass

fn BaseExceptionGroup____str__(self):
  count = len(self.attrs["exceptions"].items)
  return self.attrs["message"] + " (" + count + " sub-exception" + (count > 1 and "s)" or ")")

fn py_is_group(exception): return py_isinstance(exception, builtins__BaseExceptionGroup)

// The part of an exception that passes the test, and the rest. Each is none if it is empty.
fn py_split(exception, test):
  if test(exception): return [exception, none]
  if not py_is_group(exception): return [none, exception]
  taken, left = [], []
  for member in exception.attrs["exceptions"].items:
    match, other = py_split(member, test)
    if match: taken.append(match)
    if other: left.append(other)
  return [py_derive_group(exception, taken), py_derive_group(exception, left)]

fn py_derive_group(original, exceptions):
  if not exceptions: return none
  if not _is(py_lookup(original.cls, "derive"), "pending"):
    _refuse("an exception group with its own `derive`")
  group = py_group(original.attrs["message"], exceptions)
  group.cause, group.context = original.cause, original.context
  group.suppresses_context = true
  if "__notes__" in original.attrs: group.attrs["__notes__"] = original.attrs["__notes__"] + []
  return group

fn BaseExceptionGroup__split(self, condition):
  if py_is(condition, FUNCTION):
    return py_tuple(py_split(self, fn(each): py_truth(py_call(condition, [each]))))
  return py_tuple(py_split(self, fn(each): py_matches(each, condition)))

fn BaseExceptionGroup__subgroup(self, condition):
  return BaseExceptionGroup__split(self, condition).items[0]

// The state of a `try` with `except*`: what no clause has taken yet, and what the clauses have
// raised.
fn py_begin_split(raw):
  original = py_caught(raw)
  return {original = original, raw = raw, left = original, raised = [], reraised = []}

fn py_split_off(split, classes):
  if py_matches(py_exception(builtins__ExceptionGroup, []), classes) and py_names_group(classes):
    py_type_error("catching ExceptionGroups with except* is not allowed. Use except instead.")
  if not split.left: return none
  taken, left = py_split(split.left, fn(each): py_matches(each, classes))
  if not taken: return none
  split.left = left
  if py_is_group(taken): return taken
  group = py_group("", [taken])
  group.args[1] = py_tuple([taken])
  return group

fn py_names_group(classes):
  if py_is_class(classes): return py_issubclass(classes, builtins__BaseExceptionGroup)
  for type in classes.items:
    if py_names_group(type): return true
  return false

fn py_split_raised(split, raw, taken):
  exception = py_caught(raw)
  is_same = _same(exception, taken) or _same(raw, taken.raw)
  if is_same and taken.is_reraised and py_is_group(split.original): split.reraised.append(taken)
  else: split.raised.append(exception)

fn py_add_leaves(leaves, exception):
  if not py_is_group(exception):
    leaves[exception] = true
    return
  for member in exception.attrs["exceptions"].items: py_add_leaves(leaves, member)

// What is raised again, or was never taken, keeps its place in the original group.
fn py_end_split(split):
  is_own_group = _is(split.raw, "record") and py_is_group(split.raw)
  if _same(split.left, split.original) and not is_own_group: throw split.raw
  leaves = {}
  for part in split.reraised + (split.left and [split.left] or []): py_add_leaves(leaves, part)
  errors = split.raised
  if leaves: errors.append(py_split(split.original, fn(each): each in leaves)[0])
  if len(errors) == 1: throw py_thrown(errors[0])
  if errors: throw py_thrown(py_group("", errors))
