// JavaScript's values, and the conversions between them.
//
//   undefined, boolean, string   none, bool, string
//   number                       an int if it is whole, exact and not -0; else a float
//   array                        a list, with `pending` for a hole
//   promise                      a task, a promise or a coroutine
//   any other object             a record with a map of `props`: see object.aw
//   any other primitive          a record without one
//
// Two kinds of primitive stand for what cannot be known. An `instant` is a reading of the clock, of
// which only differences are exact. An `unknown` is a string, such as a stack trace.

NULL = {shown = "null", kind = "null", props = none, data = none}
NAN = _operate(0, "/", 0)
INFINITY = _operate(1, "/", 0)

fn new_primitive(shown, kind, data):
  return {shown = shown, kind = kind, props = none, data = data}

fn new_bigint(integer):
  return new_primitive(integer, "bigint", integer)

fn unknown_string(description):
  return new_primitive(description, "unknown", description)

fn is_kind(value, kind):
  return _is(value, "record") and value.kind == kind

fn is_nullish(value):
  return _is(value, "none") or _same(value, NULL)

fn is_promise(value):
  return _is(value, "task promise coroutine")

fn is_object(value):
  if _is(value, "record"): return _is(value.props, "map")
  return _is(value, "list task promise coroutine")

fn is_nan(value):
  return _is(value, "float") and value != value

fn is_finite(number):
  return _is(number, "int") or (number == number and number != INFINITY and number != -INFINITY)

fn is_minus_zero(number):
  return _is(number, "float") and number == 0

fn truthy(value):
  if _is(value, "bool"): return value
  if _is(value, "record"): return value.kind != "null" and (value.kind != "bigint" or value.data != 0)
  if _is(value, "list"): return true
  return not not value and not is_nan(value)

fn type_of(value):
  if _is(value, "none"): return "undefined"
  if _is(value, "bool"): return "boolean"
  if _is(value, "int float") or is_kind(value, "instant"): return "number"
  if _is(value, "string") or is_kind(value, "unknown"): return "string"
  if _is(value, "record") and value.kind in ["function", "symbol", "bigint"]: return value.kind
  return "object"

// Refuses a value that stands for what cannot be known.
fn known(value):
  if is_kind(value, "instant"): _refuse("the time of day, other than in a difference,")
  if is_kind(value, "unknown"): _refuse(value.data)
  return value

fn to_primitive(value, hint):
  if not is_object(value): return value
  if is_kind(value, "opaque"): _refuse("converting " + value.shown)
  convert = find_defined(value, TO_PRIMITIVE)
  if not is_nullish(convert):
    result = call(convert, value, [hint])
    if not is_object(result): return result
    throw type_error("Cannot convert object to primitive value")
  prefers_text = hint == "string" or (hint == "default" and is_kind(value, "date"))
  for name in prefers_text and ["toString", "valueOf"] or ["valueOf", "toString"]:
    method = get(value, name)
    if is_kind(method, "function"):
      result = call(method, value, [])
      if not is_object(result): return result
  throw type_error("Cannot convert object to primitive value")

fn to_string(value):
  if _is(value, "string"): return value
  if _is(value, "int bool error"): return str(value)
  if _is(value, "float"): return float_to_string(value)
  if _is(value, "none"): return "undefined"
  if is_object(value): return to_string(to_primitive(value, "string"))
  if known(value).kind == "symbol": throw type_error("Cannot convert a Symbol value to a string")
  return str(value.shown)

fn to_key(value):
  if _is(value, "string"): return value
  value = to_primitive(value, "string")
  return is_kind(value, "symbol") and value or to_string(value)

fn to_number(value):
  if _is(value, "int float"): return value
  if _is(value, "string"): return _number(value, false)
  if _is(value, "none"): return NAN
  if _is(value, "bool"): return value and 1 or 0
  if is_object(value): return to_number(to_primitive(value, "number"))
  if known(value).kind == "null": return 0
  noun = value.kind == "symbol" and "Symbol" or "BigInt"
  throw type_error("Cannot convert a " + noun + " value to a number")

// An int. What is too large for one, Infinity too, becomes 2 to the 53.
fn to_integer(value):
  number = to_number(value)
  if _is(number, "int"): return number
  if is_nan(number): return 0
  if number > 9007199254740992: return 9007199254740992
  if number < -9007199254740992: return -9007199254740992
  return int(number)

fn float_to_string(number):
  if is_nan(number): return "NaN"
  if number == 0: return "0"
  if number < 0: return "-" + float_to_string(-number)
  if number == INFINITY: return "Infinity"
  digits, point = _digits(number)
  count = len(digits)
  if point > 21 or point < -5: return exponential(digits, point - 1)
  if point <= 0: return "0." + repeated("0", -point) + digits
  if count <= point: return digits + repeated("0", point - count)
  return _slice(digits, 0, point) + "." + _slice(digits, point, count)

fn exponential(digits, exponent):
  fraction = len(digits) > 1 and "." + _slice(digits, 1, len(digits)) or ""
  return digits[0] + fraction + (exponent < 0 and "e" or "e+") + exponent

fn repeated(text, count):
  result = ""
  while count > 0:
    result += text
    count -= 1
  return result

// A string's length in UTF-16, where a character beyond U+FFFF counts twice.
fn count_units(text):
  count = len(text)
  if _bytes(text) - count < 3: return count
  for character in text:
    if _code(character) > 65535: count += 1
  return count

// The string, if each of its characters is one unit of UTF-16, so that its positions are right.
fn indexable(text):
  if count_units(text) != len(text): _refuse("a position in a string with characters beyond U+FFFF")
  return text

fn tail(items, start):
  if start > len(items): start = len(items)
  return _slice(items, start, len(items))

// Symbols. The `data` of a well-known one is its name in the lists of builtin.aw.

ITERATOR = {shown = "Symbol(Symbol.iterator)", kind = "symbol", props = none, data = "iterator"}
ASYNC_ITERATOR = {shown = "Symbol(Symbol.asyncIterator)", kind = "symbol", props = none,
                  data = "asyncIterator"}
TO_PRIMITIVE = {shown = "Symbol(Symbol.toPrimitive)", kind = "symbol", props = none,
                data = "toPrimitive"}
TO_STRING_TAG = {shown = "Symbol(Symbol.toStringTag)", kind = "symbol", props = none,
                 data = "toStringTag"}
HAS_INSTANCE = {shown = "Symbol(Symbol.hasInstance)", kind = "symbol", props = none,
                data = "hasInstance"}

fn key_text(key):
  return _is(key, "string") and key or (_is(key, "record") and key.shown or "")
