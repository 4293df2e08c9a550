// Errors.

Error___statics = "captureStackTrace isError stackTraceLimit prepareStackTrace"
Error___methods = "toString"

fn error_prototype(name):
  if name in INTRINSICS: return INTRINSICS[name]
  is_root = name == "Error"
  members = {"_statics": "", "_methods": ""}
  for key, member in (is_root and _members("Error") or {}).items(): members[key] = member
  members["_new"] = fn(this, arguments): construct_error(this, name == "AggregateError", arguments)
  members["_call"] = fn(arguments): construct(class_of(INTRINSICS[name]), arguments, none)
  prototype = new_prototype(name, is_root and object_prototype() or error_prototype("Error"), members)
  define(prototype, "name", name, "hidden")
  define(prototype, "message", "", "hidden")
  return prototype

fn finish_error(object, message):
  define(object, "stack", unknown_string("a stack trace"), "hidden")
  if message == none: return object
  define(object, "message", message, "hidden")
  if _is(message, "string") and message != "": object.shown += ": " + message
  return object

fn construct_error(target, is_aggregate, arguments):
  object = instantiate(target, "error", none)
  given = arguments + [none, none, none]
  message, options = is_aggregate and _slice(given, 1, 3) or _slice(given, 0, 2)
  if message != none and not is_kind(message, "unknown"): message = to_string(message)
  finish_error(object, message)
  if is_object(options) and has_property(options, "cause"):
    define(object, "cause", get(options, "cause"), "hidden")
  if is_aggregate: define(object, "errors", list_of(given[0], none), "hidden")
  return object

// An error that the runtime throws. With `message` none, its wording is not known for sure, and the
// program may catch the error but not read that.
fn new_error(name, message):
  object = new_object(name, "error", error_prototype(name), none)
  return finish_error(object, message or unknown_string("the wording of this " + name))

fn type_error(message):
  return new_error("TypeError", message)

fn range_error(message):
  return new_error("RangeError", message)

fn Error__toString(this):
  name, message = get(this, "name"), get(this, "message")
  if name == none: name = "Error"
  if message == none: message = ""
  name, message = to_string(name), to_string(message)
  return name + (name != "" and message != "" and ": " or "") + message

fn Error__captureStackTrace(object):
  define(own_record(object), "stack", unknown_string("a stack trace"), "hidden")

fn Error__isError(value):
  return is_kind(value, "error")

fn global__Error(owner):
  return class_of(error_prototype("Error"))

fn global__TypeError(owner):
  return class_of(error_prototype("TypeError"))

fn global__RangeError(owner):
  return class_of(error_prototype("RangeError"))

fn global__ReferenceError(owner):
  return class_of(error_prototype("ReferenceError"))

fn global__SyntaxError(owner):
  return class_of(error_prototype("SyntaxError"))

fn global__EvalError(owner):
  return class_of(error_prototype("EvalError"))

fn global__URIError(owner):
  return class_of(error_prototype("URIError"))

fn global__AggregateError(owner):
  return class_of(error_prototype("AggregateError"))
