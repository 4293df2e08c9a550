// `json.dumps`, and `copy`: both walk plain data.

json____name__ = "json"

fn json__dumps(obj, rest, ensure_ascii = true, indent = none, sort_keys = false):
  if rest or not _is(indent, "none int"): _refuse("calling `json.dumps` with these arguments")
  return py_json(obj, {is_ascii = py_truth(ensure_ascii), indent = indent,
                       is_sorted = py_truth(sort_keys)}, 0)

fn py_json(value, style, depth):
  if _is(value, "string"): return py_json_string(value, style)
  if _is(value, "none"): return "null"
  if _is(value, "bool"): return value and "true" or "false"
  if _is(value, "int float") and py_is_finite(value): return py_repr(value)
  texts = []
  if _is(value, "list") or py_isinstance(value, TUPLE):
    for item in py_list(value): texts.append(py_json(item, style, depth + 1))
    return py_json_group("[]", texts, style, depth)
  if not py_isinstance(value, DICT): _refuse("`json.dumps` of a `" + py_type_name(value) + "`")
  pairs = py_mapping_pairs(value)
  for key, item in style.is_sorted and py_sort(pairs, fn(pair): pair[0], false) or pairs:
    if _is(key, "record"): _refuse("`json.dumps` of a key that is a `" + py_type_name(key) + "`")
    if not _is(key, "string"): key = py_json(key, style, depth)
    texts.append(py_json_string(key, style) + ": " + py_json(item, style, depth + 1))
  return py_json_group("{}", texts, style, depth)

fn py_json_group(brackets, texts, style, depth):
  if not texts or _is(style.indent, "none"): return brackets[0] + _concat(texts, ", ") + brackets[1]
  outer = "\n" + py_repeat_text(" ", style.indent * depth)
  inner = outer + py_repeat_text(" ", style.indent)
  return brackets[0] + inner + _concat(texts, "," + inner) + outer + brackets[1]

fn py_json_string(text, style):
  pieces = []
  for c in py_characters(text):
    at, code = _find('"\\\n\r\t\u0008\u000c', c, 0), _code(c)
    if at >= 0: c = "\\" + '"\\nrtbf'[at]
    elif code > 65535 and style.is_ascii:
      c = py_json_unit(55232 + code / 1024) + py_json_unit(56320 + code % 1024)
    elif code < 32 or (code > 126 and style.is_ascii): c = py_json_unit(code)
    pieces.append(c)
  return '"' + _concat(pieces, "") + '"'

fn py_json_unit(code): return "\\u" + format(code, "04x")

copy____name__ = "copy"

fn copy__copy(x): return py_copy(x, fn(part): part, {})

fn copy__deepcopy(x):
  copies = {}
  fn deep(value):
    if _is(value, "list record") and value in copies: return copies[value]
    return py_copy(value, deep, copies)
  return deep(x)

// A copy whose parts are `change(part)`. It is in `copies` before its parts are made.
fn py_copy(value, change, copies):
  if not _is(value, "list record") or py_is(value, FUNCTION) or py_is_class(value): return value
  if _is(value, "list") or py_is(value, TUPLE):
    items = []
    copies[value] = _is(value, "record") and py_tuple(items) or items
    for item in py_list(value): items.append(change(item))
  elif py_is(value, DICT):
    copies[value] = py_dict({})
    for key, item in py_mapping_pairs(value): py_dict_put(copies[value], change(key), change(item))
  elif (not value.cls.is_library and _same(py_lookup(value.cls, "__new__"), object____new__) and
        _same(value.cls.cls, TYPE)):
    copies[value] = {attrs = {}, cls = value.cls}
    for name, item in value.attrs.items(): copies[value].attrs[name] = change(item)
  else: _refuse("copying a `" + py_type_name(value) + "`")
  return copies[value]
