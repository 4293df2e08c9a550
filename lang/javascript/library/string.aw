// Strings and symbols. The `data` of a regular expression brings the functions that use it.

String___statics = "fromCharCode fromCodePoint raw"
String___methods = ("anchor at big blink bold charAt charCodeAt codePointAt concat endsWith fontcolor " +
  "fontsize fixed includes indexOf isWellFormed italics lastIndexOf link localeCompare match matchAll " +
  "normalize padEnd padStart repeat replace replaceAll search slice small split strike sub substr " +
  "substring sup startsWith toString toWellFormed trim trimStart trimLeft trimEnd trimRight " +
  "toLocaleLowerCase toLocaleUpperCase toLowerCase toUpperCase valueOf @iterator")

fn string_prototype():
  return INTRINSICS.get("String") or new_prototype("String", object_prototype(), _members("String"))

fn global__String(owner):
  return class_of(string_prototype())

fn String___call(value, arguments):
  if not arguments: return ""
  return is_kind(value, "symbol") and value.shown or to_string(value)

fn characters_of(codes, most):
  text = ""
  for value in codes:
    code = to_number(value)
    if not _is(code, "int") or code < 0 or code > most or (code >= 55296 and code < 57344):
      _refuse("the character code " + to_string(code))
    text += _character(code)
  return text

fn String__fromCharCode(arguments):
  return characters_of(arguments, 65535)

fn String__fromCodePoint(arguments):
  return characters_of(arguments, 1114111)

fn text_of(this):
  if is_nullish(this): throw type_error(none)
  return to_string(this)

fn String__toString(this):
  if not _is(this, "string"): throw type_error(none)
  return this

fn String__valueOf(this):
  return String__toString(this)

fn String__iterator(this):
  return iterator_object("String", iterate(text_of(this), none))

fn String__charAt(this, position):
  index = to_integer(position)
  return index >= 0 and get_item(text_of(this), index) or ""

fn String__at(this, position):
  return Array__at(list_of(indexable(text_of(this)), none), position)

fn String__charCodeAt(this, position):
  character = String__charAt(this, position)
  return character == "" and NAN or _code(character)

fn String__codePointAt(this, position):
  character = to_integer(position) == 0 and text_of(this) or String__charAt(this, position)
  if character != "": return _code(character)

fn String__slice(this, start, end):
  text = indexable(text_of(this))
  start, end = relative_position(start, len(text), 0), relative_position(end, len(text), len(text))
  return _slice(text, start, end > start and end or start)

fn String__substring(this, start, end):
  text = indexable(text_of(this))
  start, end = clamp(to_integer(start), len(text)), clamp(end == none and len(text) or to_integer(end), len(text))
  if start > end: start, end = end, start
  return _slice(text, start, end)

fn String__substr(this, start, count):
  rest = String__slice(this, start, none)
  return count == none and rest or _slice(rest, 0, clamp(to_integer(count), len(rest)))

fn from_position(text, position):
  if position == none: return text
  return tail(indexable(text), clamp(to_integer(position), len(text)))

fn String__indexOf(this, part, position):
  text = position == none and text_of(this) or indexable(text_of(this))
  found = _find(text, to_string(part), clamp(to_integer(position), len(text)))
  return found < 0 and -1 or count_units(_slice(text, 0, found))

fn String__lastIndexOf(this, part, position):
  if position != none: _refuse("`lastIndexOf` with a position")
  text, part = indexable(text_of(this)), to_string(part)
  start = len(text) - len(part)
  while start >= 0 and _slice(text, start, start + len(part)) != part: start -= 1
  return start < 0 and -1 or start

fn plain_part(part):
  if is_kind(part, "RegExp"): throw type_error(none)
  return to_string(part)

fn String__includes(this, part, position):
  return _find(from_position(text_of(this), position), plain_part(part), 0) >= 0

fn String__startsWith(this, part, position):
  return _find(from_position(text_of(this), position), plain_part(part), 0) == 0

fn String__endsWith(this, part, end):
  text, part = text_of(this), plain_part(part)
  if end != none: text = String__substring(text, 0, end)
  return len(part) <= len(text) and tail(text, len(text) - len(part)) == part

fn String__concat(this, arguments):
  text = text_of(this)
  for value in arguments: text += to_string(value)
  return text

fn String__repeat(this, count):
  times = to_integer(count)
  if times < 0 or to_number(count) == INFINITY: throw range_error("Invalid count value: " + to_string(count))
  return repeated(text_of(this), times)

fn padding_for(text, length, filler):
  missing = to_integer(length) - count_units(text)
  filler = indexable(filler == none and " " or to_string(filler))
  if missing <= 0 or filler == "": return ""
  return _slice(repeated(filler, missing / len(filler) + 1), 0, missing)

fn String__padStart(this, length, filler):
  return padding_for(text_of(this), length, filler) + text_of(this)

fn String__padEnd(this, length, filler):
  return text_of(this) + padding_for(text_of(this), length, filler)

fn is_space(character):
  code = _code(character)
  if code < 128: return code == 32 or (code >= 9 and code <= 13)
  return code == 65279 or _category(character) in ["Zs", "Zl", "Zp"]

fn String__trimStart(this):
  text = text_of(this)
  start = 0
  while start < len(text) and is_space(text[start]): start += 1
  return tail(text, start)

fn String__trimEnd(this):
  text = text_of(this)
  end = len(text)
  while end > 0 and is_space(text[end - 1]): end -= 1
  return _slice(text, 0, end)

fn String__trim(this):
  return String__trimEnd(String__trimStart(this))

// A few letters, such as ß, change their number or depend on their neighbours.
fn in_case(text, case):
  if _bytes(text) == len(text): return _case(text, case)
  for character in text:
    code = _code(character)
    is_simple = code < 223 or (code > 223 and code < 304) or (code >= 1024 and code < 1328)
    if not is_simple and _category(character) in ["Lu", "Ll", "Lt"]: _refuse("changing the case of `" + character + "`")
  return _case(text, case)

fn String__toUpperCase(this):
  return in_case(text_of(this), "upper")

fn String__toLowerCase(this):
  return in_case(text_of(this), "lower")

fn String__split(this, separator, limit):
  text = text_of(this)
  if separator == none: parts = [text]
  elif is_kind(separator, "RegExp"): parts = separator.data.split(separator, text)
  elif separator == "": parts = list_of(indexable(text), none)
  else: parts = split_at(text, to_string(separator))
  if limit == none: return parts
  return _slice(parts, 0, clamp(_operate(to_number(limit), ">>>", 0), len(parts)))

// What takes the place of a match at `start`. Its captures begin with the whole match.
fn replacement_for(replacement, captures, start, text):
  if is_kind(replacement, "function"):
    return to_string(call(replacement, none, captures + [count_units(_slice(text, 0, start)), text]))
  pieces = to_string(replacement) + "  "
  result = ""
  position = 0
  while position < len(pieces) - 2:
    symbol = pieces[position] == "$" and pieces[position + 1] or " "
    if symbol in "`'0" or len(captures) > 10: _refuse("this use of `$` in a replacement")
    group = _find("&123456789", symbol, 0)
    is_group = group >= 0 and group < len(captures)
    result += not is_group and pieces[position] or (is_group and captures[group] or "")
    position += (is_group or symbol == "$") and 2 or 1
  return result

fn replace_parts(text, part, replacement, is_all):
  if is_kind(part, "RegExp"):
    if is_all and "g" not in part.data.flags: throw type_error(none)
    return part.data.replace(part, text, replacement)
  part = to_string(part)
  if part == "" and is_all: _refuse("replacing every empty string")
  result = ""
  start = 0
  found = _find(text, part, 0)
  while found >= 0:
    result += _slice(text, start, found) + replacement_for(replacement, [part], found, text)
    start = found + len(part)
    found = not is_all and -1 or _find(text, part, start)
  return result + tail(text, start)

fn String__replace(this, part, replacement):
  return replace_parts(text_of(this), part, replacement, false)

fn String__replaceAll(this, part, replacement):
  return replace_parts(text_of(this), part, replacement, true)

fn pattern_of(regex):
  if not is_kind(regex, "RegExp"): _refuse("a string in the place of a regular expression")
  return regex.data

fn String__match(this, regex):
  return pattern_of(regex).match(regex, text_of(this))

fn String__search(this, regex):
  run = pattern_of(regex).find(regex.data, text_of(this), 0)
  return not run and -1 or run.start

// Only spaces, digits and English letters, whose order every locale of Node's default agrees on.
fn String__localeCompare(this, other, arguments):
  a, b = text_of(this), to_string(other)
  for character in _case(a + b, "lower"):
    if character not in " 0123456789abcdefghijklmnopqrstuvwxyz" or len(arguments) > 1:
      _refuse("this use of `localeCompare`")
  return order_of(_case(a, "lower"), _case(b, "lower")) or order_of(b, a)

// Symbols.

Symbol___statics = ("for keyFor asyncIterator hasInstance isConcatSpreadable iterator match matchAll " +
  "replace search species split toPrimitive toStringTag unscopables dispose asyncDispose")
Symbol___methods = "toString valueOf description"

REGISTERED_SYMBOLS = {}

fn symbol_prototype():
  return INTRINSICS.get("Symbol") or new_prototype("Symbol", object_prototype(), _members("Symbol"))

fn global__Symbol(owner):
  return class_of(symbol_prototype())

// The `data` of a symbol without a description is false.
fn Symbol___call(description):
  if description == none: return new_primitive("Symbol()", "symbol", false)
  return new_primitive("Symbol(" + to_string(description) + ")", "symbol", none)

fn Symbol__for(key):
  key = to_string(key)
  if key == "nodejs.util.inspect.custom": return INSPECT_CUSTOM
  if key not in REGISTERED_SYMBOLS: REGISTERED_SYMBOLS[key] = Symbol___call(key)
  return REGISTERED_SYMBOLS[key]

fn Symbol__toString(this):
  data_of(this, "symbol")
  return this.shown

fn Symbol__description(owner):
  if not _is(data_of(owner, "symbol"), "bool"): return _slice(owner.shown, 7, len(owner.shown) - 1)

fn Symbol__iterator(owner):
  return ITERATOR

fn Symbol__asyncIterator(owner):
  return ASYNC_ITERATOR

fn Symbol__toPrimitive(owner):
  return TO_PRIMITIVE

fn Symbol__toStringTag(owner):
  return TO_STRING_TAG

fn Symbol__hasInstance(owner):
  return HAS_INSTANCE
