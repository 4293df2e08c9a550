// JSON, and `structuredClone`.

JSON___names = "parse stringify rawJSON isRawJSON @toStringTag"

fn global__JSON(owner):
  return new_namespace("JSON", _members("JSON"))

fn json_string(text):
  result = "\""
  for character in text:
    code = _code(character)
    if character == "\"" or character == "\\": result += "\\" + character
    elif code in [8, 9, 10, 12, 13]: result += "\\" + "btn fr"[code - 8]
    elif code < 32: result += "\\u" + format(code, "04x")
    else: result += character
  return result + "\""

fn JSON__stringify(value, replacer, space):
  if _is(space, "int float"): space = repeated(" ", clamp(to_integer(space), 10))
  gap = _is(space, "string") and String__slice(space, 0, 10) or ""
  writer = {shown = "JSON", gap = gap, replacer = replacer, open = []}
  return json_of(writer, object_with({"": value}), "", gap and "\n")

// Of the holder's property, or none if that has no JSON. `margin` begins each line at this depth.
fn json_of(writer, holder, key, margin):
  value = get(holder, key)
  if is_object(value) and is_kind(get(value, "toJSON"), "function"): value = invoke(value, "toJSON", [key])
  if is_kind(writer.replacer, "function"): value = call(writer.replacer, holder, [key, value])
  if _is(value, "string"): return json_string(value)
  if type_of(known(value)) in ["undefined", "function", "symbol"]: return none
  if is_kind(value, "bigint"): throw type_error("Do not know how to serialize a BigInt")
  if _is(value, "float") and not is_finite(value): return "null"
  if not is_object(value): return to_string(value)
  if position_of(value, writer.open): throw type_error(none)
  writer.open.append(value)
  inner = margin + writer.gap
  parts = []
  if _is(value, "list"):
    for index in range(len(value)): parts.append(json_of(writer, value, str(index), inner) or "null")
  else:
    for name in _is(writer.replacer, "list") and writer.replacer or Object__keys(value):
      text = json_of(writer, value, to_string(name), inner)
      if text: parts.append(json_string(to_string(name)) + (margin and ": " or ":") + text)
  writer.open.pop()
  brackets = _is(value, "list") and "[]" or "{}"
  return parts and brackets[0] + inner + _concat(parts, "," + inner) + margin + brackets[1] or brackets

fn directive__j(value):
  return JSON__stringify(value, none, none) or "undefined"

fn JSON__parse(source, reviver):
  if reviver != none: _refuse("a reviver in `JSON.parse`")
  parser = {shown = "JSON", characters = list_of(to_string(source), none), position = 0}
  value = parse_value(parser)
  if next_token(parser) != "": throw json_error()
  return value

fn json_error():
  return new_error("SyntaxError", none)

// V8's words where a value should begin, or go on. It quotes a text whole only if that is short.
fn unexpected_token(parser):
  text = _concat(parser.characters, "")
  if parser.position >= len(text): return new_error("SyntaxError", "Unexpected end of JSON input")
  if text in ["undefined", "NaN", "Infinity", "[object Object]"]:
    return new_error("SyntaxError", "\"" + text + "\" is not valid JSON")
  if _bytes(text) > 20 or text[parser.position] in "\"-0123456789": return json_error()
  return new_error("SyntaxError", f"Unexpected token '{text[parser.position]}', \"{text}\" is not valid JSON")

fn missing_name(parser):
  position = parser.position
  if position != 1 or position >= len(parser.characters): return json_error()
  return new_error("SyntaxError", "Expected property name or '}' in JSON at position 1 (line 1 column 2)")

fn peek_character(parser):
  return parser.position < len(parser.characters) and parser.characters[parser.position] or ""

fn take_character(parser):
  character = peek_character(parser)
  parser.position += 1
  return character

// Takes characters for as long as they are among those given.
fn take_while(parser, allowed):
  text = ""
  while peek_character(parser) != "" and peek_character(parser) in allowed: text += take_character(parser)
  return text

fn next_token(parser):
  take_while(parser, " \t\r\n")
  return peek_character(parser)

fn takes(parser, token):
  return next_token(parser) == token and take_character(parser) == token

fn parse_value(parser):
  if takes(parser, "\""): return parse_string(parser)
  if takes(parser, "["): return parse_items(parser, "]", fn(): parse_value(parser))
  if takes(parser, "{"): return Object__fromEntries(parse_items(parser, "}", fn(): parse_member(parser)))
  for word, value in [["true", true], ["false", false], ["null", NULL]]:
    if peek_character(parser) != word[0]: continue
    for letter in word:
      if peek_character(parser) != letter: throw unexpected_token(parser)
      parser.position += 1
    return value
  if peek_character(parser) == "" or peek_character(parser) not in "-0123456789": throw unexpected_token(parser)
  return parse_number(parser)

fn parse_items(parser, closing, parse_item):
  items = []
  while not takes(parser, closing):
    if items and not takes(parser, ","): throw json_error()
    items.append(parse_item())
  return items

fn parse_member(parser):
  if not takes(parser, "\""): throw missing_name(parser)
  key = parse_string(parser)
  if not takes(parser, ":"): throw json_error()
  return [key, parse_value(parser)]

fn parse_digits(parser):
  return take_while(parser, "0123456789") or rethrow(json_error())

fn parse_number(parser):
  sign = takes(parser, "-") and "-" or ""
  text = parse_digits(parser)
  if len(text) > 1 and text[0] == "0": throw json_error()
  if peek_character(parser) == ".": text += take_character(parser) + parse_digits(parser)
  if peek_character(parser) in ["e", "E"]:
    text += take_character(parser)
    if peek_character(parser) in ["+", "-"]: text += take_character(parser)
    text += parse_digits(parser)
  return _number(sign + text, false)

fn parse_string(parser):
  escapes = {"\"": 34, "\\": 92, "/": 47, "b": 8, "t": 9, "n": 10, "f": 12, "r": 13}
  text = ""
  while true:
    character = take_character(parser)
    if character == "" or _code(character) < 32: throw json_error()
    if character == "\"": return text
    if character == "\\":
      letter = take_character(parser)
      code = escapes.get(letter, NAN)
      if letter == "u":
        code = _number("0x" + take_character(parser) + take_character(parser) + take_character(parser) +
                       take_character(parser) + "0", false) / 16
      if is_nan(code): throw json_error()
      character = characters_of([code], 65535)
    text += character

fn global__structuredClone(value):
  return clone(value, {})

fn clone(value, copies):
  if not is_object(value) and not is_kind(value, "symbol"): return value
  if value in copies: return copies[value]
  if not _is(value, "list") and not is_kind(value, "object"): _refuse("cloning this kind of value")
  if _is(value, "list"): copies[value] = Array___call([len(value)])
  else: copies[value] = object_with({})
  for key in Object__keys(value): set(copies[value], key, clone(get(value, key), copies), true)
  return copies[value]
