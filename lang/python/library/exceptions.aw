// Exceptions: making, raising and matching them, and the built-in hierarchy.

// `text` is what an uncaught one shows. `raw` is the machine's error that it stands for, if any.
fn py_exception(type, arguments):
  text = type.name
  if len(arguments) == 1 and _is(arguments[0], "string int"):
    quote = text == "KeyError" and _is(arguments[0], "string") and "'" or ""
    text += ": " + quote + arguments[0] + quote
  return {text = text, cls = type, attrs = {}, args = arguments, raw = none, cause = none,
          context = none, suppresses_context = false, is_reraised = false}

fn py_error(type, text = none):
  if _is(text, "none"): return py_exception(type, [])
  return py_exception(type, [text])

fn py_type_error(text): throw py_error(builtins__TypeError, text)
fn py_value_error(text): throw py_error(builtins__ValueError, text)

fn py_exception_class(module, name, base): return py_class(module, name, {}, base)
fn py_builtin_exception(name, base): return py_class("builtins", name, {}, base)

fn py_caught(raw):
  if _is(raw, "record"): return raw
  if _is(raw, "string"): _refuse("a step that fails in the machine (" + raw + ")")
  return async_exception(raw)

fn py_thrown(exception):
  if exception.raw: return exception.raw
  if py_issubclass(exception.cls, builtins__Exception): return exception
  return async_thrown(exception)

fn py_instantiate(value, complaint):
  if py_is_class(value) and py_issubclass(value, builtins__BaseException): return py_call(value, [])
  if not py_isinstance(value, builtins__BaseException):
    py_type_error(complaint + " must derive from BaseException")
  return value

fn py_raised(value):
  exception = py_instantiate(value, "exceptions")
  exception.is_reraised = false
  return py_thrown(exception)

fn py_raised_from(value, cause):
  exception = py_instantiate(value, "exceptions")
  exception.cause = cause
  if not _is(cause, "none"): exception.cause = py_instantiate(cause, "exception causes")
  exception.suppresses_context = true
  return py_raised(exception)

fn py_reraised(handled):
  if _is(handled, "none"): _refuse("a bare `raise` outside an `except` block")
  exception = py_caught(handled)
  exception.is_reraised = true
  return py_thrown(exception)

// Gives `raw` back, with the exception that was being handled as its context.
fn py_chain(raw, handled):
  if not _is(raw, "record") or _is(handled, "none") or _is(raw.context, "record"): return raw
  context = py_caught(handled)
  link = context
  while _is(link, "record") and not _same(link, raw): link = link.context
  raw.context = not _is(link, "record") and context or none
  return raw

// The handlers that are running, in a program that reads `__context__`.
PY_HANDLERS = {count = 0}

fn py_count_handler(handled, change):
  if not _is(handled, "none"): PY_HANDLERS.count += change

// A handler that is running somewhere may be a caller's, and then its exception is the context.
fn py_chain_unknown(raw):
  if PY_HANDLERS.count > 0 and _is(raw, "record") and not raw.context: raw.context = "unknown"
  return raw

fn py_matches(exception, classes):
  if py_is_class(classes) and py_issubclass(classes, builtins__BaseException):
    return py_issubclass(exception.cls, classes)
  if py_type_name(classes) != "tuple":
    py_type_error("catching classes that do not inherit from BaseException is not allowed")
  is_match = false
  for type in classes.items: is_match = py_matches(exception, type) or is_match
  return is_match

// What the top level does with an error, in a program that may call `sys.exit`.
fn py_exit_by(raw, place):
  if not py_is(raw, builtins__SystemExit) or SystemExit__code(raw) not in [none, 0, false]:
    _rethrow(raw, place)

// A StopIteration that leaves a coroutine or a generator would look like its end.
fn py_in_place_of_stop(stop, noun):
  replacement = py_error(builtins__RuntimeError, noun + " raised " + stop.cls.name)
  replacement.cause, replacement.context, replacement.suppresses_context = stop, stop, true
  return replacement

fn py_leave_coroutine(raw, place):
  _rethrow(py_is(raw, builtins__StopIteration) and py_in_place_of_stop(raw, "coroutine") or raw,
           place)

builtins__BaseException = py_open(py_class("builtins", "BaseException", _members("BaseException"),
                                           OBJECT))

BaseException___attributes = (
  " add_note args characters_written code derive end errno filename filename2 msg name obj path " +
  "split strerror subgroup value with_traceback ")

fn BaseException____new__(type, rest, keywords = none): return py_exception(type, rest)

fn BaseException____init__(self, rest):
  self.args, self.text = rest, py_exception(self.cls, rest).text

fn BaseException____cause__(owner): return owner.cause
fn BaseException____suppress_context__(owner): return owner.suppresses_context
fn BaseException____repr__(self): return self.cls.name + "(" + py_repr_items(self.args) + ")"

fn BaseException____str__(self):
  if len(self.args) == 1: return py_str(self.args[0])
  return self.args and "(" + py_repr_items(self.args) + ")" or ""

fn BaseException____context__(owner):
  if _is(owner.context, "string"):
    _refuse("the `__context__` of an exception that was caught while another function handled one")
  return owner.context

fn BaseException__args(owner): return py_tuple(owner.args + [])
fn BaseException__with_traceback(self, traceback): return self

fn BaseException__add_note(self, note):
  self.attrs["__notes__"] = self.attrs.get("__notes__", [])
  self.attrs["__notes__"].append(py_string_argument(note))

builtins__Exception = py_builtin_exception("Exception", builtins__BaseException)
builtins__GeneratorExit = py_builtin_exception("GeneratorExit", builtins__BaseException)
builtins__KeyboardInterrupt = py_builtin_exception("KeyboardInterrupt", builtins__BaseException)
builtins__SystemExit = py_class("builtins", "SystemExit", _members("SystemExit"),
                                builtins__BaseException)

fn SystemExit__code(owner):
  if len(owner.args) > 1: _refuse("a `SystemExit` with several arguments")
  for code in owner.args: return code

builtins__KeyError = py_class("builtins", "KeyError", _members("KeyError"), builtins__LookupError)

fn KeyError____str__(self):
  if len(self.args) == 1: return py_repr(self.args[0])
  return BaseException____str__(self)

builtins__StopIteration = py_class("builtins", "StopIteration", _members("StopIteration"),
                                   builtins__Exception)

fn StopIteration__value(owner):
  for value in owner.args: return value

builtins__OSError = py_class("builtins", "OSError", _members("OSError"), builtins__Exception)
builtins__IOError = builtins__OSError

// With an error number, `OSError` itself would make an instance of a subclass.
fn OSError____init__(self, rest):
  if (len(rest) > 2 or
      (len(rest) == 2 and _same(self.cls, builtins__OSError) and _is(rest[0], "int"))):
    _refuse("an `OSError` with an error number or a file name")
  BaseException____init__(self, rest)
  if len(rest) == 2: self.attrs["errno"], self.attrs["strerror"] = rest

fn OSError____str__(self):
  if "strerror" not in self.attrs or "errno" not in self.attrs: return BaseException____str__(self)
  return "[Errno " + py_str(self.attrs["errno"]) + "] " + py_str(self.attrs["strerror"])

builtins__ArithmeticError = py_builtin_exception("ArithmeticError", builtins__Exception)
builtins__AssertionError = py_builtin_exception("AssertionError", builtins__Exception)
builtins__AttributeError = py_builtin_exception("AttributeError", builtins__Exception)
builtins__BufferError = py_builtin_exception("BufferError", builtins__Exception)
builtins__EOFError = py_builtin_exception("EOFError", builtins__Exception)
builtins__ImportError = py_builtin_exception("ImportError", builtins__Exception)
builtins__LookupError = py_builtin_exception("LookupError", builtins__Exception)
builtins__MemoryError = py_builtin_exception("MemoryError", builtins__Exception)
builtins__NameError = py_builtin_exception("NameError", builtins__Exception)
builtins__RuntimeError = py_builtin_exception("RuntimeError", builtins__Exception)
builtins__StopAsyncIteration = py_builtin_exception("StopAsyncIteration", builtins__Exception)
builtins__SystemError = py_builtin_exception("SystemError", builtins__Exception)
builtins__TypeError = py_builtin_exception("TypeError", builtins__Exception)
builtins__ValueError = py_builtin_exception("ValueError", builtins__Exception)
builtins__Warning = py_builtin_exception("Warning", builtins__Exception)
builtins__FloatingPointError = py_builtin_exception("FloatingPointError", builtins__ArithmeticError)
builtins__OverflowError = py_builtin_exception("OverflowError", builtins__ArithmeticError)
builtins__ZeroDivisionError = py_builtin_exception("ZeroDivisionError", builtins__ArithmeticError)
builtins__ModuleNotFoundError = py_builtin_exception("ModuleNotFoundError", builtins__ImportError)
builtins__IndexError = py_builtin_exception("IndexError", builtins__LookupError)
builtins__UnboundLocalError = py_builtin_exception("UnboundLocalError", builtins__NameError)
builtins__NotImplementedError = py_builtin_exception("NotImplementedError", builtins__RuntimeError)
builtins__RecursionError = py_builtin_exception("RecursionError", builtins__RuntimeError)
builtins__UnicodeError = py_builtin_exception("UnicodeError", builtins__ValueError)
builtins__DeprecationWarning = py_builtin_exception("DeprecationWarning", builtins__Warning)
builtins__RuntimeWarning = py_builtin_exception("RuntimeWarning", builtins__Warning)
builtins__UserWarning = py_builtin_exception("UserWarning", builtins__Warning)
builtins__BlockingIOError = py_builtin_exception("BlockingIOError", builtins__OSError)
builtins__ConnectionError = py_builtin_exception("ConnectionError", builtins__OSError)
builtins__FileExistsError = py_builtin_exception("FileExistsError", builtins__OSError)
builtins__FileNotFoundError = py_builtin_exception("FileNotFoundError", builtins__OSError)
builtins__InterruptedError = py_builtin_exception("InterruptedError", builtins__OSError)
builtins__PermissionError = py_builtin_exception("PermissionError", builtins__OSError)
builtins__TimeoutError = py_builtin_exception("TimeoutError", builtins__OSError)
builtins__BrokenPipeError = py_builtin_exception("BrokenPipeError", builtins__ConnectionError)
builtins__ConnectionAbortedError = py_builtin_exception("ConnectionAbortedError",
                                                        builtins__ConnectionError)
builtins__ConnectionRefusedError = py_builtin_exception("ConnectionRefusedError",
                                                        builtins__ConnectionError)
builtins__ConnectionResetError = py_builtin_exception("ConnectionResetError",
                                                      builtins__ConnectionError)
