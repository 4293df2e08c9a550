// Arithmetic. Each operator does numbers itself, and leaves objects to their special methods.

// A bool as an integer; any other value as it is.
fn py_number(value):
  if _is(value, "bool"): return value and 1 or 0
  return value

fn py_are_numbers(a, b): return _is(a, "int float bool") and _is(b, "int float bool")

fn py_index(value):
  if _is(value, "int"): return value
  if _is(value, "bool"): return py_number(value)
  py_lacks(value, "", " object cannot be interpreted as an integer")

fn py_is_answer(result):
  return not _is(result, "pending") and not _same(result, builtins__NotImplemented)

// Asks the left operand's `__name__`, and then the right one's `__rname__`.
fn py_operate(a, b, name, spelling):
  left, right, reflected = py_type(a), py_type(b), "__r" + name + "__"
  result = pending
  if (py_issubclass(right, left) and
      not _same(py_lookup(left, reflected), py_lookup(right, reflected))):
    result = py_special(b, reflected, [a])
  if not py_is_answer(result): result = py_special(a, "__" + name + "__", [b])
  if not py_is_answer(result) and not _same(left, right): result = py_special(b, reflected, [a])
  if py_is_answer(result): return result
  py_check_operands(a, b, spelling)
  if name == "add" and (_is(a, "string list") or left.name == "tuple"):
    py_type_error("can only concatenate " + left.name + " (not \"" + right.name + "\") to " +
                  left.name)
  py_type_error("unsupported operand type(s) for " + spelling + ": '" + left.name + "' and '" +
                right.name + "'")

fn py_check_operands(a, b, spelling):
  for operand in [a, b]:
    if not _is(operand, "coroutine") and not py_surely_lacks(py_type(operand), "()"):
      _refuse("`" + spelling + "` on a `" + py_type_name(operand) + "`")

// `a += b` and its kin. The message of a failure has the `=` too.
fn py_update(a, b, name, operation):
  if _is(a, "int float") and _is(b, "int float"): return operation(a, b)
  if _is(a, "string") and _is(b, "string") and name == "__iadd__": return a + b
  if _is(a, "list") and (name == "__iadd__" or name == "__imul__"):
    if name == "__iadd__": _splice(a, len(a), len(a), py_list(b))
    else: _splice(a, 0, len(a), operation(a, b))
    return a
  result = py_special(a, name, [b])
  if py_is_answer(result): return result
  try:
    return operation(a, b)
  catch raw:
    text = py_is(raw, builtins__TypeError) and len(raw.args) == 1 and py_str(raw.args[0]) or ""
    if _find(text, "unsupported operand type(s) for ", 0) != 0: throw raw
    if "pow" in text or "=" in text: _refuse("an augmented assignment that fails in this way")
    at = _find(text, ":", 0)
    py_type_error(_slice(text, 0, at) + "=" + _slice(text, at, len(text)))

fn py_add(a, b):
  if _is(a, "int float") and _is(b, "int float"): return a + b
  if (_is(a, "string") and _is(b, "string")) or (_is(a, "list") and _is(b, "list")): return a + b
  if py_are_numbers(a, b): return py_number(a) + py_number(b)
  return py_operate(a, b, "add", "+")

fn py_subtract(a, b):
  if py_are_numbers(a, b): return py_number(a) - py_number(b)
  return py_operate(a, b, "sub", "-")

fn py_multiply(a, b):
  if py_are_numbers(a, b): return py_number(a) * py_number(b)
  if _is(a, "record") or _is(b, "record"):
    if not _is(a, "string list") and not _is(b, "string list"): return py_operate(a, b, "mul", "*")
    _refuse("`*` on a sequence and an object")
  if _is(a, "string list"): return py_repeat(a, b)
  if _is(b, "string list"): return py_repeat(b, a)
  return py_operate(a, b, "mul", "*")

fn py_repeat(sequence, count):
  if _is(count, "record"): _refuse("`*` on a sequence and an object")
  if not _is(count, "int bool"): py_lacks(count, "can't multiply sequence by non-int of type ", "")
  if _is(sequence, "string"): return py_repeat_text(sequence, py_number(count))
  items = []
  for i in range(sequence and py_number(count) or 0):
    _splice(items, len(items), len(items), sequence)
  return items

fn py_divisor(b):
  if py_number(b) == 0: throw py_error(builtins__ZeroDivisionError, "division by zero")
  return py_number(b)

// An integer that a float cannot hold would be rounded twice.
fn py_divide(a, b):
  if not py_are_numbers(a, b): return py_operate(a, b, "truediv", "/")
  a, b = py_number(a), py_divisor(b)
  if _is(a, "int") and _is(b, "int") and (_float(a) != a or _float(b) != b):
    _refuse("dividing integers beyond 53 bits")
  return _float(a) / b

fn py_floor_divide(a, b):
  if not py_are_numbers(a, b): return py_operate(a, b, "floordiv", "//")
  a, b = py_number(a), py_divisor(b)
  if _is(a, "int") and _is(b, "int"): return a / b - (a % b != 0 and (a < 0) != (b < 0) and 1 or 0)
  left = _math("fmod", a, b)
  quotient = (a - left) / b
  if left != 0 and (b < 0) != (left < 0): quotient -= 1
  if quotient == 0: return _math("copysign", 0, _float(a) / b)
  floor = _math("floor", quotient)
  return floor + (quotient - floor > 0.5 and 1 or 0)

fn py_remainder(a, b):
  if _is(a, "string"):
    return PY_OPTIONAL.get("percent_format", fn(x, y): _refuse("`%` on this string"))(a, b)
  if not py_are_numbers(a, b): return py_operate(a, b, "mod", "%")
  a, b = py_number(a), py_divisor(b)
  if _is(a, "int") and _is(b, "int"): left = a % b
  else: left = _math("fmod", a, b) or _math("copysign", 0, b)
  if left != 0 and (left < 0) != (b < 0): return left + b
  return left

fn py_power(a, b):
  if not py_are_numbers(a, b): return py_operate(a, b, "pow", "** or pow()")
  a, b = py_number(a), py_number(b)
  if a == 0 and b < 0: throw py_error(builtins__ZeroDivisionError, "zero to a negative power")
  if _is(a, "int") and _is(b, "int") and b >= 0: return py_integer_power(a, b)
  result = _math("pow", a, b)
  if not py_is_finite(result): _refuse("a power that is complex or too large")
  return result

fn py_integer_power(base, exponent):
  result = 1
  while exponent > 0:
    if exponent % 2 == 1: result *= base
    exponent /= 2
    if exponent > 0: base *= base
  return result

fn py_is_finite(x): return x - x == 0

fn py_matrix_multiply(a, b): return py_operate(a, b, "matmul", "@")

fn py_bitwise(a, b, name, spelling):
  if not _is(a, "int bool") or not _is(b, "int bool"): return py_operate(a, b, name, spelling)
  bits = _bits(spelling, py_number(a), py_number(b))
  if _is(a, "bool") and _is(b, "bool"): return bits == 1
  return bits

fn py_and(a, b): return py_bitwise(a, b, "and", "&")
fn py_xor(a, b): return py_bitwise(a, b, "xor", "^")

fn py_or(a, b):
  if py_is_class(a) or py_is(a, UNION):
    if py_is_class(b) or _is(b, "none"): return py_union(a, b)
  return py_bitwise(a, b, "or", "|")

fn py_shift_count(count):
  if py_number(count) < 0: py_value_error("negative shift count")
  return py_number(count)

fn py_shift_left(a, b):
  if not _is(a, "int bool") or not _is(b, "int bool"): return py_operate(a, b, "lshift", "<<")
  return py_number(a) * py_integer_power(2, py_shift_count(b))

fn py_shift_right(a, b):
  if not _is(a, "int bool") or not _is(b, "int bool"): return py_operate(a, b, "rshift", ">>")
  if py_shift_count(b) > 62: return py_number(a) < 0 and -1 or 0
  return py_floor_divide(a, py_integer_power(2, py_number(b)))

fn py_unary(value, name, spelling):
  result = py_special(value, name, [])
  if _is(result, "pending"): py_lacks(value, "bad operand type for " + spelling + ": ", "")
  return result

fn py_negate(value):
  if _is(value, "int float bool"): return -py_number(value)
  return py_unary(value, "__neg__", "unary -")

fn py_positive(value):
  if _is(value, "int float bool"): return py_number(value)
  return py_unary(value, "__pos__", "unary +")

fn py_invert(value):
  if _is(value, "int bool"): return -1 - py_number(value)
  return py_unary(value, "__invert__", "unary ~")
