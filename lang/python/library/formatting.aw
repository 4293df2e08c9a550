// Format specifications, `str.format`, and `%` on a string.

fn builtins__format(value, spec = ""): return py_format(value, py_string_argument(spec))

fn py_format(value, spec):
  if spec == "": return py_text(value)
  if _is(value, "string"): return py_format_string(value, py_parse_spec(spec))
  if _is(value, "int float bool"):
    return py_format_number(py_number(value), py_parse_spec(spec), py_type_name(value))
  text = py_special(value, "__format__", [spec])
  if not _is(text, "pending"): return py_string_argument(text)
  if not py_surely_lacks(py_type(value), "()"):
    _refuse("formatting a `" + py_type_name(value) + "`")
  py_type_error("unsupported format string passed to " + py_type_name(value) + ".__format__")

fn py_parse_spec(text):
  at = 0
  fn take(choices):
    if at == len(text) or text[at] not in choices: return ""
    at += 1
    return text[at - 1]
  fn number():
    start = at
    while take("0123456789"): pass
    return at > start and [int(_slice(text, start, at))]

  fill = ""
  if len(text) > 1 and text[1] in "<>^=": fill, at = text[0], 1
  spec = {fill = fill, align = take("<>^="), sign = take("+- "), is_alternate = take("#") != "",
          has_zero = not fill and take("0") != "", width = (number() or [0])[0],
          grouping = take(",_"), precision = -1, code = ""}
  if take("."): spec.precision = (number() or _refuse("the format `" + text + "`"))[0]
  spec.code = take("bcdeEfFgGosxX%")
  if at < len(text): _refuse("the format `" + text + "`")
  spec.fill = fill or spec.has_zero and "0" or " "
  return spec

fn py_repeat_text(text, count):
  result = ""
  while count > 0:
    if count % 2 == 1: result += text
    count /= 2
    if count > 0: text += text
  return result

// `align` is as in a format. Under "=" the fill goes between the sign and the text.
fn py_pad(sign, text, width, fill, align):
  room = width - len(sign) - len(text)
  if align == "<": return sign + text + py_repeat_text(fill, room)
  if align == ">": return py_repeat_text(fill, room) + sign + text
  if align == "=": return sign + py_repeat_text(fill, room) + text
  return py_repeat_text(fill, room / 2) + sign + text + py_repeat_text(fill, room - room / 2)

fn py_unknown_code(spec, type_name):
  if spec.grouping: _refuse("this format for a `" + type_name + "`")
  py_value_error("Unknown format code '" + spec.code + "' for object of type '" + type_name + "'")

fn py_format_string(text, spec):
  if spec.code != "" and spec.code != "s": py_unknown_code(spec, "str")
  if spec.sign or spec.is_alternate or spec.grouping or spec.align == "=":
    _refuse("this format for a `str`")
  if spec.precision >= 0 and spec.precision < len(text): text = _slice(text, 0, spec.precision)
  return py_pad("", text, spec.width, spec.fill, spec.align or "<")

fn py_format_number(x, spec, type_name):
  code = spec.code
  is_integer = _is(x, "int") and (code == "" or code in "bcdosxX")
  if code == "s" or (not is_integer and code != "" and code in "bcdoxX"):
    py_unknown_code(spec, type_name)
  is_based = is_integer and code != "" and code != "d"
  if code == "c" or (is_integer and spec.precision >= 0) or (is_based and spec.grouping == ",") or (
      spec.is_alternate and not is_integer):
    _refuse("this format for a number")
  sign = spec.sign != "-" and spec.sign or ""
  if x == x and _math("copysign", 1, x) < 0: sign, x = "-", -x
  if is_based and spec.is_alternate: sign += "0" + code
  text = (is_integer and py_integer_digits(x, code) or
          py_float_digits(_float(x), code, spec.precision))
  if code != "" and code in "EFGX": text = _case(text, "upper")
  align = spec.align or spec.has_zero and "=" or ">"
  if spec.grouping:
    least = align == "=" and spec.fill == "0" and spec.width - len(sign) or 0
    text = py_group_digits(text, spec.grouping, is_based and 4 or 3, least)
  return py_pad(sign, text, spec.width, spec.fill, align)

fn py_integer_digits(n, code):
  if code == "b": return format(n, "b")
  if code == "x" or code == "X": return format(n, "x")
  if code != "o" or n < 8: return str(n)
  return py_integer_digits(n / 8, code) + n % 8

fn py_float_digits(x, code, precision):
  if code == "%": return py_float_digits(x * 100, "f", precision) + "%"
  if x != x or (x != 0 and x / 2 == x) or (code == "" and precision < 0): return py_float_repr(x)
  if precision < 0: precision = 6
  if code == "f" or code == "F": return _printf(x, precision, "f")
  if code == "e" or code == "E": return _printf(x, precision, "e")
  precision = precision or 1
  text = _printf(x, precision - 1, "e")
  at = _find(text, "e", 0)
  exponent = int(_slice(text, at + 1, len(text)))
  if exponent < -4 or exponent >= precision - (code == "" and 1 or 0):
    return py_trim_zeros(_slice(text, 0, at)) + _slice(text, at, len(text))
  text = py_trim_zeros(_printf(x, precision - 1 - exponent, "f"))
  return code == "" and "." not in text and text + ".0" or text

fn py_trim_zeros(text):
  while "." in text and text[-1] in "0.": text = _slice(text, 0, len(text) - 1)
  return text

// Separates the leading digits, and adds zeros to them until the text has `least` characters.
fn py_group_digits(text, separator, size, least):
  end = 0
  while end < len(text) and (size == 4 or text[end] in "0123456789"): end += 1
  grouped, count = _slice(text, end, len(text)), 0
  while count < end or (end > 0 and len(grouped) < least):
    if count > 0 and count % size == 0: grouped = separator + grouped
    count += 1
    grouped = (count <= end and text[end - count] or "0") + grouped
  return grouped

fn py_convert(value, conversion):
  if conversion == "r": return py_repr(value)
  if conversion == "s": return py_str(value)
  if conversion == "a": return builtins__ascii(value)
  _refuse("the conversion `" + conversion + "`")

fn str__format(self, rest, keywords = none):
  return py_fill_template(self,
                          {positional = rest, named = keywords, next = 0, is_numbered = false})

fn py_fill_template(template, source):
  pieces, i = [], 0
  while i < len(template):
    c = template[i]
    i += 1
    if c in "{}" and i < len(template) and template[i] == c: i += 1
    elif c == "}": py_value_error("Single '}' encountered in format string")
    elif c == "{":
      end = py_closing_brace(template, i)
      c, i = py_fill_field(_slice(template, i, end), source), end + 1
    pieces.append(c)
  return _concat(pieces, "")

fn py_closing_brace(template, start):
  depth = 1
  for i in range(start, len(template)):
    if template[i] == "{": depth += 1
    if template[i] == "}": depth -= 1
    if depth == 0: return i
  _refuse("a format string with an unclosed `{`")

fn py_fill_field(field, source):
  head, colon, spec = str__partition(field, ":").items
  path, bang, conversion = str__partition(head, "!").items
  end = py_span_until(path, 0, ".[")
  value = py_field_argument(_slice(path, 0, end), source)
  while end < len(path):
    start = end + 1
    if path[end] == ".":
      end = py_span_until(path, start, ".[")
      value = py_getattr(value, _slice(path, start, end))
    else:
      end = py_span_until(path, start, "]") + 1
      key = _slice(path, start, end - 1)
      if py_is_digits(key): key = int(key)
      value = py_getitem(value, key)
  if bang: value = py_convert(value, conversion)
  return py_format(value, py_fill_template(spec, source))

// Where the first of the `stops` is, from `start` on; or the text's length.
fn py_span_until(text, start, stops):
  while start < len(text) and text[start] not in stops: start += 1
  return start

fn py_field_argument(name, source):
  if name != "" and not py_is_digits(name):
    if name not in source.named: throw py_error(builtins__KeyError, name)
    return source.named[name]
  index = source.next
  if name == "": source.next += 1
  else: index, source.is_numbered = int(name), true
  if source.is_numbered and source.next > 0:
    _refuse("a format string with both numbered and unnumbered fields")
  if index >= len(source.positional):
    throw py_error(builtins__IndexError,
                   "Replacement index " + index + " out of range for positional args tuple")
  return source.positional[index]

fn py_optional__percent_format(template, operand):
  values = [operand]
  if py_isinstance(operand, TUPLE): values = operand.items + []
  pieces, i = [], 0
  while "%" in _slice(template, i, len(template)):
    start = _find(template, "%", i) + 1
    pieces.append(_slice(template, i, start - 1))
    if _find(template, "(", start) == start:
      i = _find(template, ")", start)
      values, start = [py_getitem(operand, _slice(template, start + 1, i))], i + 1
    i = start
    while i < len(template) and template[i] in "-+ #0123456789.": i += 1
    if i == len(template): py_value_error("incomplete format")
    if template[i] == "%" and i == start: pieces.append("%")
    elif not values: py_type_error("not enough arguments for format string")
    else: pieces.append(py_percent_field(values.pop(0), _slice(template, start, i), template[i]))
    i += 1
  if values and (_is(operand, "record list") and not py_is(operand, TUPLE)):
    _refuse("`%` with an unused argument")
  if values: py_type_error("not all arguments converted during string formatting")
  return _concat(pieces, "") + _slice(template, i, len(template))

// `options` has the flags, the width and the precision.
fn py_percent_field(value, options, code):
  at = py_span_until(options, 0, "123456789.")
  flags = _slice(options, 0, at)
  spec = py_parse_spec(_slice(options, at, len(options)))
  spec.align = "-" in flags and "<" or ">"
  if code in "sra": return py_format_string(py_convert(value, code), spec)
  if (code not in "diuoxXeEfFgG" or not _is(value, "int float bool") or
      (code in "oxX" and _is(value, "float"))):
    _refuse("`%" + code + "` with a `" + py_type_name(value) + "`")
  spec.sign, spec.is_alternate = "+" in flags and "+" or " " in flags and " " or "", "#" in flags
  if "0" in flags and "-" not in flags: spec.fill, spec.align = "0", "="
  spec.code = code in "iu" and "d" or code
  if spec.code == "d": value = py_truncate(py_number(value))
  return py_format_number(py_number(value), spec, "")
