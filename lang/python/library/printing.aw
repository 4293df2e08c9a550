// `str`, `repr` and `print`.

fn py_str(value):
  if _is(value, "string"): return value
  if not _is(value, "record"): return py_repr(value)
  text = py_special(value, "__str__", [])
  if _is(text, "pending"): return py_repr(value)
  return py_string_argument(text)

// What an f-string makes of a value without a format.
fn py_text(value):
  if _is(value, "string"): return value
  if not _is(value, "record"): return py_repr(value)
  text = py_special(value, "__format__", [""])
  if _is(text, "pending"): return py_str(value)
  return py_string_argument(text)

fn py_repr(value):
  if _is(value, "int"): return str(value)
  if _is(value, "string"): return py_quote(value)
  if _is(value, "float"): return py_float_repr(value)
  if _is(value, "none"): return "None"
  if _is(value, "bool"): return value and "True" or "False"
  if _is(value, "list"): return "[" + py_repr_items(value) + "]"
  text = py_special(value, "__repr__", [])
  if _is(text, "pending"):
    _refuse("printing a `" + py_type_name(value) +
            "`, whose text has an address or is not modelled,")
  return py_string_argument(text)

fn py_repr_items(items):
  texts = []
  for item in items: texts.append(py_repr(item))
  return _concat(texts, ", ")

fn py_string_argument(value):
  if _is(value, "string"): return value
  if not py_isinstance(value, STR): _refuse("a `" + py_type_name(value) + "` in place of a string")
  return value.text

// The shortest digits that read back as the number, with an exponent if it is very large or small.
fn py_float_repr(x):
  if x != x: return "nan"
  if _math("copysign", 1, x) < 0: return "-" + py_float_repr(-x)
  if x == 0: return "0.0"
  if x / 2 == x: return "inf"
  digits, point = _digits(x)
  if point > 16 or point < -3:
    fraction = len(digits) > 1 and "." + _slice(digits, 1, len(digits)) or ""
    return digits[0] + fraction + "e" + format(point - 1, "+03")
  if point <= 0: return "0." + _slice("000", 0, -point) + digits
  if point >= len(digits): return digits + _slice("0000000000000000", len(digits), point) + ".0"
  return _slice(digits, 0, point) + "." + _slice(digits, point, len(digits))

fn py_quote(text):
  quote = "'" in text and '"' not in text and '"' or "'"
  pieces = [quote]
  for i in range(len(text)):
    c = text[i]
    if c == quote or c == "\\": c = "\\" + c
    elif (c < " " or c > "~") and _category(c)[0] in "CZ": c = py_escape(c)
    pieces.append(c)
  return _concat(pieces, "") + quote

fn py_escape(c):
  at, code = _find("\n\r\t", c, 0), _code(c)
  if at >= 0: return "\\" + "nrt"[at]
  if _category(c) == "Cn": _refuse("the repr of a character that is new in Unicode")
  return (code < 256 and "\\x" + format(code, "02x") or
          code < 65536 and "\\u" + format(code, "04x") or "\\U" + format(code, "08x"))

// What comes before an object is written before the object's `__str__` runs.
fn builtins__print(rest, sep = none, end = none, file = none, flush = false):
  if _is(sep, "none"): sep = " "
  if _is(end, "none"): end = "\n"
  emit = file and file.emit or py_write
  line = ""
  for i in range(len(rest)):
    if i > 0: line += py_string_argument(sep)
    if line and _is(rest[i], "record list"):
      emit(line)
      line = ""
    line += py_str(rest[i])
  emit(line + py_string_argument(end))

fn py_write(text): _write(text)

fn builtins__repr(value): return py_repr(value)

fn builtins__ascii(value):
  pieces = []
  for c in py_characters(py_repr(value)): pieces.append(_code(c) > 127 and py_escape(c) or c)
  return _concat(pieces, "")

builtins__str = py_with_maker(STR, builtins__str____call__)

fn builtins__str____call__(object = ""): return py_str(object)
