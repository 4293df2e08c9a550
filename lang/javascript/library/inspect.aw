// Values as `util.inspect` shows them, with its default options.
//
// `view` is the state of one call. `depth` is that of the value in hand, and `view.last_depth` that of
// the object that was opened last: an object goes on one line only if it has at most 3 levels.

fn inspect(value, most_depth):
  if not is_object(value): return inspect_primitive(value, 0)
  view = {shown = "inspect", open = [], circular = [], indent = 0, last_depth = 0, most_depth = most_depth}
  return inspect_value(view, value, 0)

fn inspect_primitive(value, indent):
  if _is(value, "string"): return inspect_string(value, indent)
  if is_minus_zero(value): return "-0"
  if is_kind(value, "symbol"): return value.shown
  return to_string(value) + (is_kind(value, "bigint") and "n" or "")

fn inspect_string(text, indent):
  length = count_units(text)
  if length > 10000: _refuse("inspecting so long a string")
  if length <= 16 or length <= 76 - indent: return quoted(text)
  lines = []
  start = 0
  while start < len(text):
    end = _find(text, "\n", start) + 1 or len(text)
    lines.append(quoted(_slice(text, start, end)))
    start = end
  return _concat(lines, " +\n" + repeated(" ", indent + 2))

fn quoted(text):
  quote = "'"
  if "'" in text and "\"" not in text: quote = "\""
  elif "'" in text and "`" not in text and "${" not in text: quote = "`"
  result = quote
  for character in text:
    code = _code(character)
    if character == quote or character == "\\": result += "\\" + character
    elif code in [8, 9, 10, 12, 13]: result += "\\" + "btn fr"[code - 8]
    elif code < 32 or (code > 126 and code < 160): result += "\\x" + _case(format(code, "02x"), "upper")
    else: result += character
  return result + quote

fn position_of(value, values):
  for index in range(len(values)):
    if _same(values[index], value): return index + 1
  return 0

fn inspect_value(view, value, depth):
  if not is_object(value): return inspect_primitive(value, view.indent)
  if position_of(value, view.open):
    if not position_of(value, view.circular): view.circular.append(value)
    return f"[Circular *{position_of(value, view.circular)}]"
  kind = _is(value, "record") and value.kind or (_is(value, "list") and "Array" or "Promise")
  if kind == "error" or ("Error" in INTRINSICS and inherits(value, INTRINSICS["Error"])):
    _refuse("printing an Error with its stack trace, rather than its `message`,")
  if kind in ["opaque", "builtin", "iterator", "date"]: _refuse("printing " + value.shown)
  if find_defined(value, INSPECT_CUSTOM) != none: _refuse("a custom `inspect`")
  keys = named_keys(value)
  label = label_of(value, kind)
  base, opening, closing = "", (label != "Object " and label or "") + "{", "}"
  if kind == "function": base, opening = function_label(value), "{"
  elif kind == "RegExp": base, opening = value.shown, "{"
  elif kind == "Array": opening, closing = "[", "]"
  elif kind == "arguments": opening = "[Arguments] {"
  if not keys and count_entries(value, kind) == 0: return base or opening + closing
  if depth > view.most_depth: return abbreviation(value, kind)
  view.open.append(value)
  view.last_depth = depth
  entries = inspect_entries(view, value, kind, depth + 1)
  for key in keys: entries.append(inspect_key(key) + ": " + inspect_slot(view, own_record(value).props[key], depth + 1))
  view.open.pop()
  if position_of(value, view.circular):
    mark = f"<ref *{position_of(value, view.circular)}>"
    base = base and mark + " " + base or mark
  opening = (base and base + " " or "") + opening
  rows = closing == "]" and len(entries) > 6 and in_columns(view, entries, value) or entries
  if view.last_depth - depth < 3 and _same(rows, entries) and fits_line(view, entries, opening, base):
    return opening + " " + _concat(entries, ", ") + " " + closing
  margin = "\n" + repeated(" ", view.indent)
  return opening + margin + "  " + _concat(rows, "," + margin + "  ") + margin + closing

INSPECT_CUSTOM = {shown = "Symbol(nodejs.util.inspect.custom)", kind = "symbol", props = none, data = none}

fn named_keys(value):
  if not _is(value, "record"): return value in EXTRAS and own_keys(EXTRAS[value], true, false) or []
  return own_keys(value, true, false)

fn fits_line(view, entries, opening, base):
  total = 2 * len(entries) + view.indent + count_units(opening) - (base and 1 or 0) + 10
  for entry in entries:
    total += count_units(entry)
    if total > 80 or "\n" in entry: return false
  return true

// The name of the nearest class of which the value is an instance, or none.
fn class_name(value):
  object = holder_of(value)
  while object:
    if object.kind == "builtin" and object.shown in ["Generator", "AsyncGenerator"]: return "Object"
    if object.kind == "builtin": return object.shown
    class = object.props.get("constructor")
    if is_kind(class, "function") and get(class, "name") != "" and is_object(get(class, "prototype")):
      if inherits(value, get(class, "prototype")): return to_string(get(class, "name"))
    object = object.proto
  if prototype_of(value): _refuse("printing an object that inherits from no class")

fn tag_of(value, kind):
  tag = find_defined(value, TO_STRING_TAG)
  if tag == none and kind in ["Map", "Set", "WeakMap", "WeakSet", "Generator", "AsyncGenerator"]: return kind
  if _is(tag, "string") and TO_STRING_TAG not in own_record(value).props: return tag
  if tag != none: _refuse("printing an object with a `Symbol.toStringTag` of its own")
  return ""

// What comes before the braces, as in "Map(2) ".
fn label_of(value, kind):
  size = kind in ["Map", "Set"] and f"({len(value.data.entries)})" or ""
  return (class_name(value) or "[Object: null prototype]") + size + " " + tag_label(value, kind)

fn tag_label(value, kind):
  tag = tag_of(value, kind)
  name = class_name(value) or ""
  if tag == "" or tag == name: return ""
  if tag in name: _refuse("printing an instance of `" + name + "`")
  return "[" + tag + "] "

// An object that is nested too deep.
fn abbreviation(value, kind):
  text = (class_name(value) or "Object: null prototype") + " " + tag_label(value, kind)
  return "[" + _slice(text, 0, len(text) - 1) + "]"

fn function_label(function):
  name = to_string(get(function, "name"))
  if not _same(function.lazy, function_slot):
    if not is_listed("Object Function Array String Number Boolean Promise Map Set", name):
      _refuse("printing `" + name + "`")
    return "[Function: " + name + "]"
  if function.flavor == "class":
    parent = function.proto.kind == "function" and to_string(get(function.proto, "name"))
    return "[class " + (name or "(anonymous)") + (parent and " extends " + parent or "") + "]"
  if function.flavor == "native" and function.length == none and name not in ["log", ""]:
    _refuse("printing a built-in function")
  kind = "Function" in function.flavor and function.flavor or "Function"
  return "[" + kind + (name and ": " + name or " (anonymous)") + "]"

fn inspect_key(key):
  if _is(key, "record"): return key.shown
  if key == "__proto__": return "['__proto__']"
  for character in key:
    if character not in "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789": return quoted(key)
  return key != "" and _code(key) > 57 and key or quoted(key)

fn inspect_slot(view, slot, depth):
  if _is(slot, "map"): return slot["get"] and (slot["set"] and "[Getter/Setter]" or "[Getter]") or "[Setter]"
  view.indent += 2
  text = inspect_value(view, slot, depth)
  view.indent -= 2
  return text

// The entries of an object are what it shows before its named properties.
fn count_entries(value, kind):
  if kind == "Array": return len(value)
  if kind in ["Map", "Set"]: return len(value.data.entries)
  return kind in ["Promise", "WeakMap", "WeakSet"] and 1 or 0

fn inspect_entries(view, value, kind, depth):
  if kind == "Array": return inspect_items(view, value, depth)
  if kind == "WeakMap" or kind == "WeakSet": return ["<items unknown>"]
  if kind == "Promise":
    outcome = _peek(value)
    if not outcome: return ["<pending>"]
    return [(not outcome[0] and "<rejected> " or "") + inspect_slot(view, outcome[1], depth)]
  entries = []
  if kind != "Map" and kind != "Set": return entries
  if len(value.data.entries) > 100: _refuse("printing a " + kind + " of over 100 entries")
  for entry in value.data.entries.values():
    text = inspect_slot(view, entry.key, depth)
    entries.append(kind == "Map" and text + " => " + inspect_slot(view, entry.value, depth) or text)
  return entries

fn inspect_items(view, items, depth):
  entries = []
  index = 0
  while index < len(items) and len(entries) < 100:
    start = index
    while index < len(items) and _same(items[index], pending): index += 1
    if index > start:
      entries.append(f"<{index - start} empty item" + (index - start > 1 and "s>" or ">"))
    else:
      entries.append(inspect_slot(view, items[index], depth))
      index += 1
  left = len(items) - index
  if left > 0: entries.append(f"... {left} more item" + (left > 1 and "s" or ""))
  return entries

// The columns that a text fills in a terminal.
fn width_of(text):
  if _bytes(text) == len(text): return len(text)
  for character in text:
    code = _code(character)
    if (code >= 768 and code < 880) or (code >= 1155 and code < 1162) or code > 1327 or code == 173:
      _refuse("lining up the character `" + character + "` in columns")
  return len(text)

// The rows of a long array of short entries, or none if each needs a row of its own.
fn in_columns(view, entries, array):
  count = len(entries) > 100 and len(entries) - 1 or len(entries)
  total, widest = 0, 0
  for entry in _slice(entries, 0, count):
    total += width_of(entry) + 2
    if len(entry) > widest: widest = len(entry)
  room = widest + 2
  if room * 3 + view.indent >= 80 or (total <= 5 * room and widest > 6): return none
  biased = room - 3 - _math("sqrt", room - total / (1.0 * len(entries)))
  if biased < 1: biased = 1
  columns = int(_math("sqrt", 2.5 * biased * count) / biased + 0.5)
  for most in [(80 - view.indent) / room, 12]:
    if columns > most: columns = most
  if columns <= 1: return none
  widths = []
  for index in range(count):
    if index < columns: widths.append(0)
    if len(entries[index]) > widths[index % columns]: widths[index % columns] = len(entries[index])
  are_numbers = true
  for index in range(len(entries)):
    are_numbers = are_numbers and type_of(get_item(array, index)) in ["number", "bigint"]
  rows = []
  for index in range(count):
    entry = entries[index]
    padding = repeated(" ", widths[index % columns] - len(entry))
    ends_row = index % columns == columns - 1 or index == count - 1
    if are_numbers: entry = padding + entry + (not ends_row and ", " or "")
    elif not ends_row: entry += ", " + padding
    if index % columns == 0: rows.append(entry)
    else: rows[-1] += entry
  return rows + tail(entries, count)
