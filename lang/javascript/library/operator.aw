// The operators. Each takes the commonest case, two small integers, first.

fn add(a, b):
  if _is(a, "int") and _is(b, "int"):
    sum = a + b
    if sum < 9007199254740992 and sum > -9007199254740992: return sum
  a = to_primitive(a, "default")
  b = to_primitive(b, "default")
  if _is(a, "string") or _is(b, "string"): return to_string(a) + to_string(b)
  return calculate(a, "+", b)

fn subtract(a, b):
  if _is(a, "int") and _is(b, "int"):
    difference = a - b
    if difference < 9007199254740992 and difference > -9007199254740992: return difference
  return calculate(a, "-", b)

fn calculate(a, operator, b):
  result = _operate(a, operator, b)
  if not _is(result, "none"): return result
  a = to_numeric(a)
  b = to_numeric(b)
  if is_kind(a, "instant") or is_kind(b, "instant"): return calculate_time(a, operator, b)
  if _is(a, "record") or _is(b, "record"): return calculate_bigints(a, operator, b)
  return _operate(a, operator, b)

fn to_numeric(value):
  if _is(value, "int float"): return value
  value = to_primitive(value, "number")
  if is_kind(value, "bigint") or is_kind(value, "instant"): return value
  return to_number(value)

// The `shown` of an instant names its clock.
fn calculate_time(a, operator, b):
  if _is(a, "int float") and operator == "+": return calculate_time(b, operator, a)
  if _is(b, "int float") and operator in ["+", "-"]:
    return new_primitive(a.shown, "instant", _operate(a.data, operator, b))
  if operator == "-" and is_kind(a, "instant") and is_kind(b, "instant") and a.shown == b.shown:
    return _operate(a.data, "-", b.data)
  known(a)
  known(b)

// A result beyond 64 bits is the machine's error, and so ends the run as unsupported.
fn calculate_bigints(a, operator, b):
  if not _is(a, "record") or not _is(b, "record"):
    throw type_error("Cannot mix BigInt and other types, use explicit conversions")
  x, y = a.data, b.data
  if operator == "+": return new_bigint(x + y)
  if operator == "-": return new_bigint(x - y)
  if operator == "*": return new_bigint(x * y)
  if operator in ["&", "|", "^"]: return new_bigint(_bits(operator, x, y))
  if operator in ["/", "%"] and y == 0: throw range_error("Division by zero")
  if operator == "/": return new_bigint(x / y)
  if operator == "%": return new_bigint(x % y)
  if operator != "**" or y < 0 or y > 64: _refuse("this use of `" + operator + "` on a BigInt")
  power = 1
  for turn in range(y): power *= x
  return new_bigint(power)

fn negate(value):
  value = to_numeric(value)
  return is_kind(value, "bigint") and new_bigint(-value.data) or calculate(value, "*", -1)

fn positive(value):
  value = to_primitive(value, "number")
  return is_kind(value, "instant") and value or to_number(value)

fn complement(value):
  value = to_numeric(value)
  return calculate(value, "^", is_kind(value, "bigint") and new_bigint(-1) or -1)

// `++` and `--`
fn increment(value, step):
  if _is(value, "int") and value < 9007199254740992 and value > -9007199254740992:
    return value + step
  value = to_numeric(value)
  return calculate(value, "+", is_kind(value, "bigint") and new_bigint(step) or step)

fn strictly_equal(a, b):
  if _is(a, "none bool int float string") and _is(b, "none bool int float string"):
    return _is(a, "bool") == _is(b, "bool") and a == b
  if _same(a, b): return true
  if is_kind(a, "bigint") and is_kind(b, "bigint"): return a.data == b.data
  if is_kind(a, "instant") and is_kind(b, "instant"): return calculate_time(a, "-", b) == 0
  if type_of(a) == type_of(b):
    known(a)
    known(b)
  return false

fn same_value_zero(a, b):
  return strictly_equal(a, b) or (is_nan(a) and is_nan(b))

fn loosely_equal(a, b):
  if is_nullish(a) or is_nullish(b): return is_nullish(a) and is_nullish(b)
  if is_object(a) and is_object(b): return _same(a, b)
  a = to_primitive(a, "default")
  b = to_primitive(b, "default")
  if type_of(a) == type_of(b) or is_kind(a, "symbol") or is_kind(b, "symbol"):
    return strictly_equal(a, b)
  return not is_nullish(a) and not is_nullish(b) and order_of(a, b) == 0

// -1, 0 or 1; or none if either is NaN.
fn order_of(a, b):
  a = to_primitive(a, "number")
  b = to_primitive(b, "number")
  if _is(a, "string") and _is(b, "string"):
    indexable(a)
    indexable(b)
  elif is_kind(a, "instant") and is_kind(b, "instant"):
    a, b = calculate_time(a, "-", b), 0
  elif is_long_past(a, b) or is_long_past(b, a):
    return _is(a, "record") and 1 or -1
  else:
    a, b = comparable(a, b), comparable(b, a)
    if is_nan(a) or is_nan(b): return none
  return a < b and -1 or (a > b and 1 or 0)

// Whether a number is surely less than a time of day, as the 0 is in `Date.now() - 0 > 100`.
fn is_long_past(number, instant):
  if not _is(number, "int") or not is_kind(instant, "instant"): return false
  return instant.shown == "the time of day" and number - instant.data < 1000000000000

fn comparable(value, other):
  if not is_kind(value, "bigint"): return to_number(value)
  if _is(other, "string"): _refuse("comparing a BigInt with a string")
  return value.data

fn less(a, b):
  if _is(a, "int") and _is(b, "int"): return a < b
  return order_of(a, b) == -1

fn greater(a, b):
  if _is(a, "int") and _is(b, "int"): return a > b
  return order_of(a, b) == 1

fn at_most(a, b):
  if _is(a, "int") and _is(b, "int"): return a <= b
  return order_of(a, b) in [-1, 0]

fn at_least(a, b):
  if _is(a, "int") and _is(b, "int"): return a >= b
  return order_of(a, b) in [0, 1]

fn is_instance(value, class):
  if not is_object(class): throw type_error("Right-hand side of 'instanceof' is not an object")
  test = find_defined(class, HAS_INSTANCE)
  if not is_nullish(test): return truthy(call(test, class, [value]))
  if not is_kind(class, "function"):
    throw type_error("Right-hand side of 'instanceof' is not callable")
  if class.flavor == "bound": return is_instance(value, class.data)
  if not is_object(value): return false
  prototype = get(class, "prototype")
  if not is_object(prototype): throw type_error(none)
  return inherits(value, prototype)

fn is_in(key, target):
  if not is_object(target): throw type_error(none)
  return has_property(target, to_key(key))

// Variables.

fn throw_uninitialized(name):
  throw new_error("ReferenceError", "Cannot access '" + name + "' before initialization")

fn throw_constant():
  throw type_error("Assignment to constant variable.")
