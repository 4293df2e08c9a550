// The classes of numbers, and the built-ins for them.

builtins__int = py_with_maker(INT, builtins__int____call__)
builtins__float = py_with_maker(FLOAT, builtins__float____call__)
builtins__bool = py_with_maker(BOOL, builtins__bool____call__)

int___attributes = (
  " as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag is_integer " +
  "numerator real to_bytes ")
float___attributes = " as_integer_ratio conjugate from_number fromhex hex imag is_integer real "

fn int__bit_length(self): return self and len(format(builtins__abs(self), "b")) or 0
fn int__is_integer(self): return true
fn float__is_integer(self): return py_is_finite(self) and _math("floor", self) == self

fn builtins__bool____call__(value = false): return not not py_truth(value)

fn py_truncate(x):
  if x != x: py_value_error("cannot convert float NaN to integer")
  if not py_is_finite(x):
    throw py_error(builtins__OverflowError, "cannot convert float infinity to integer")
  return int(x)

fn builtins__int____call__(value = 0, base = none):
  if _is(value, "string"): return py_parse_integer(value, _is(base, "none") and 10 or base)
  if not _is(base, "none"): py_type_error("int() can't convert non-string with explicit base")
  if _is(value, "int float bool"): return py_truncate(py_number(value))
  result = py_special(value, "__int__", [])
  if not _is(result, "pending"): return py_index(result)
  py_lacks(value, "int() argument must be a string, a bytes-like object or a real number, not ", "")

// The text of a number in lower case, without the spaces around it and the underscores between its
// digits.
fn py_number_text(text, digits):
  text = _case(str__strip(text), "lower")
  kept = []
  for i in range(len(text)):
    if _code(text[i]) > 127 and _category(text[i]) == "Nd":
      _refuse("reading digits that are not ASCII")
    is_between = (text[i] == "_" and i > 0 and i + 1 < len(text) and text[i - 1] in digits and
                  text[i + 1] in digits)
    if not is_between: kept.append(text[i])
  return _concat(kept, "")

fn py_parse_integer(original, base):
  if not _is(base, "int") or base < 2 or base > 36 or len(original) > 150:
    _refuse("calling `int` with these arguments")
  digits = _slice("0123456789abcdefghijklmnopqrstuvwxyz", 0, base)
  text = py_number_text(original, digits + "box")
  start = text and text[0] in "+-" and 1 or 0
  if _find(text, {2: "0b", 8: "0o", 16: "0x"}.get(base, "no prefix"), start) == start: start += 2
  value, is_valid = 0, start < len(text)
  for i in range(start, len(text)): is_valid = is_valid and text[i] in digits
  if not is_valid:
    py_value_error("invalid literal for int() with base " + base + ": " + py_repr(original))
  for i in range(start, len(text)): value = value * base + _find(digits, text[i], 0)
  return text[0] == "-" and -value or value

fn builtins__float____call__(value = 0):
  if _is(value, "int float bool"): return _float(py_number(value))
  if _is(value, "string"):
    text = py_number_text(value, "0123456789")
    result = _float(text)
    if result == none or "x" in text or "(" in text:
      py_value_error("could not convert string to float: " + py_repr(value))
    return result
  result = py_special(value, "__float__", [])
  if _is(result, "float"): return result
  py_lacks(value, "float() argument must be a string or a real number, not ", "")

fn builtins__abs(value):
  if _is(value, "float"): return _math("fabs", value)
  if _is(value, "int bool"): return py_number(value) < 0 and -value or py_number(value)
  return py_unary(value, "__abs__", "abs()")

// A half goes to the even neighbour.
fn builtins__round(number, ndigits = none):
  if not _is(number, "int float bool"):
    result = py_special(number, "__round__", not _is(ndigits, "none") and [ndigits] or [])
    if _is(result, "pending"): _refuse("rounding a `" + py_type_name(number) + "`")
    return result
  x = py_number(number)
  if _is(ndigits, "none"):
    return _is(x, "float") and py_truncate(_math("rint", x)) or _is(x, "int") and x or 0
  places = py_index(ndigits)
  if not py_is_finite(x) or (_is(x, "int") and places >= 0) or places > 323: return x
  if places >= 0: return _float(_printf(x, places, "f"))
  unit = py_integer_power(10, -places)
  below, over = py_floor_divide(x, unit), py_remainder(x, unit) * 2
  if over > unit or (over == unit and py_remainder(below, 2) == 1): below += 1
  if _is(x, "float"): return _math("copysign", below * unit, x)
  return below * unit

fn builtins__divmod(a, b):
  if not py_are_numbers(a, b): _refuse("`divmod` of something that is no number")
  return py_tuple([py_floor_divide(a, b), py_remainder(a, b)])

fn builtins__pow(base, exp, mod = none):
  if _is(mod, "none"): return py_power(base, exp)
  if not py_are_all([base, exp, mod], "int") or exp < 0 or mod < 1:
    _refuse("calling `pow` with these arguments")
  result, base = 1 % mod, py_remainder(base, mod)
  while exp > 0:
    if exp % 2 == 1: result = result * base % mod
    base, exp = base * base % mod, exp / 2
  return result

fn builtins__bin(number): return py_format(py_index(number), "#b")
fn builtins__oct(number): return py_format(py_index(number), "#o")
fn builtins__hex(number): return py_format(py_index(number), "#x")
fn builtins__chr(code): return _character(py_index(code))

fn builtins__ord(text):
  if len(py_string_argument(text)) != 1:
    py_type_error("ord() expected a character, but string of length " + len(text) + " found")
  return _code(text)
