// `console`. What goes to standard error is no part of an outcome, and is not formatted.

CONSOLE = {shown = "console", has_printed = false, margin = "", counts = {}, times = {}}

console___names = ("log info debug warn error dir time timeEnd timeLog trace assert clear count countReset " +
  "group groupEnd table dirxml groupCollapsed Console profile profileEnd timeStamp context createTask " +
  "@toStringTag")

fn global__console(owner):
  return new_namespace("console", _members("console"))

// As `util.format`.
fn format_values(values):
  parts = []
  used = 0
  if len(values) > 1 and _is(values[0], "string") and "%" in values[0]:
    text, used = format_directives(values)
    parts.append(text)
  for value in tail(values, used):
    if _is(value, "string"): parts.append(value)
    else: parts.append(inspect(value, 2))
  return _concat(parts, " ")

// The first value with its directives replaced, and how many values that has used.
fn format_directives(values):
  pattern = values[0]
  text = ""
  used, position = 1, 0
  while position < len(pattern):
    letter = pattern[position] == "%" and position + 1 < len(pattern) and pattern[position + 1]
    if letter and letter in "sdifjoOc" and used < len(values):
      text += format_directive(letter, values[used])
      used += 1
    else:
      text += pattern[position] + (letter != "%" and letter or "")
    position += letter and 2 or 1
  return [text, used]

fn format_directive(letter, value):
  if letter == "c": return ""
  if letter == "O" or (letter == "o" and not is_object(value)): return inspect(value, 2)
  if letter == "s" and _is(value, "string"): return value
  if letter == "s" and not is_object(value): return inspect(value, 0)
  if letter == "s" and is_kind(value, "function"): return to_string(value)
  if letter == "s":
    owner = owner_of(holder_of(value), "toString")
    is_custom = (owner and owner.kind != "builtin") or find_defined(value, TO_PRIMITIVE) != none
    if is_custom: return to_string(value)
    return inspect(value, 0)
  if is_kind(value, "bigint") and letter in "di": return inspect(value, 0)
  if is_kind(value, "symbol") and letter in "dif": return "NaN"
  if letter == "d": return inspect(to_number(value), 0)
  if letter == "f": return inspect(_number(to_string(value), true), 0)
  if letter == "i": return inspect(global__parseInt(value, none), 0)
  json = _members("directive").get("j")
  if letter == "j" and json: return json(value)
  _refuse("`%" + letter + "` with an object")

fn print_line(text):
  if CONSOLE.margin: text = CONSOLE.margin + _concat(split_at(text, "\n"), "\n" + CONSOLE.margin)
  write_output(text + "\n")

fn write_output(text):
  CONSOLE.has_printed = true
  _write(text)

fn split_at(text, separator):
  parts = []
  start = 0
  while true:
    end = _find(text, separator, start)
    if end < 0: return parts + [tail(text, start)]
    parts.append(_slice(text, start, end))
    start = end + len(separator)

fn console__log(arguments):
  print_line(format_values(arguments))

fn console__info(arguments):
  console__log(arguments)

fn console__debug(arguments):
  console__log(arguments)

fn console__error():
  pass

fn console__warn():
  pass

fn console__trace():
  pass

fn console__assert():
  pass

// It does nothing unless the output is a terminal.
fn console__clear():
  pass

fn depth_option(options):
  if options == none: return 2
  if not is_kind(options, "object"): _refuse("these options of `inspect`")
  for key in own_keys(options, false, false):
    if key != "depth" and (key not in ["colors", "showHidden"] or truthy(get(options, key))):
      _refuse("the option `" + key + "` of `inspect`")
  if not has_own(options, "depth"): return 2
  return is_nullish(get(options, "depth")) and INFINITY or to_number(get(options, "depth"))

fn console__dir(value, options):
  print_line(inspect(value, depth_option(options)))

fn console__group(arguments):
  if arguments: console__log(arguments)
  CONSOLE.margin += "  "

fn console__groupCollapsed(arguments):
  console__group(arguments)

fn console__groupEnd():
  CONSOLE.margin = tail(CONSOLE.margin, 2)

fn label_text(label):
  return label == none and "default" or to_string(label)

fn console__count(label):
  label = label_text(label)
  CONSOLE.counts[label] = CONSOLE.counts.get(label, 0) + 1
  print_line(f"{label}: {CONSOLE.counts[label]}")

fn console__countReset(label):
  CONSOLE.counts.pop(label_text(label), none)

fn console__time(label):
  if label_text(label) not in CONSOLE.times: CONSOLE.times[label_text(label)] = milliseconds_now()

fn console__timeLog(label, arguments):
  label = label_text(label)
  if label not in CONSOLE.times: return
  elapsed = milliseconds_now() - CONSOLE.times[label]
  if elapsed >= 60000: _refuse("printing a time of over a minute")
  text = elapsed >= 1000 and to_fixed(elapsed / 1000.0, 3) + "s" or to_string(elapsed) + "ms"
  console__log(["%s: %s", label, text] + tail(arguments, 1))

fn console__timeEnd(label):
  console__timeLog(label, [])
  CONSOLE.times.pop(label_text(label), none)
