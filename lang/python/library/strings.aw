// The methods of strings. `str.format` is in formatting.aw.

str___attributes = (
  " capitalize casefold center count encode endswith expandtabs find format format_map index " +
  "isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace " +
  "istitle isupper join ljust lower lstrip maketrans partition removeprefix removesuffix " +
  "replace rfind rindex rjust rpartition rsplit rstrip split splitlines startswith strip " +
  "swapcase title translate upper zfill ")

fn py_characters(text):
  characters = []
  for i in range(len(text)): characters.append(text[i])
  return characters

fn py_from(text, start): return _slice(text, start, len(text))

fn py_is_space(c):
  if c <= " ": return c == " " or (c >= "\t" and c <= "\r") or c >= "\u001c"
  return c > "~" and (c == "\u0085" or _category(c)[0] == "Z")

// Whether the text is not empty, and each of its characters passes the test.
fn py_all_characters(text, test):
  for i in range(len(text)):
    if not test(text[i]): return false
  return text != ""

fn py_is_digits(text): return py_all_characters(text, fn(c): c >= "0" and c <= "9")

// The machine changes case one character at a time. Python does more for a few, such as `ß` and
// `Σ`.
fn py_cased(text):
  if _bytes(text) == len(text): return text
  for c in py_characters(text):
    code = _code(c)
    is_plain = (code < 304 and c not in "ßªº" or (code >= 1024 and code < 1328) or
                (code >= 306 and code < 384 and code != 329))
    if not is_plain and _category(c) in "Lu Ll Lt Lm Nl" or (code >= 9398 and code < 9450):
      _refuse("the case of the character `" + c + "`")
  return text

fn py_has_case(c): return _category(c) in "Lu Ll"

fn str__upper(self): return _case(py_cased(self), "upper")
fn str__lower(self): return _case(py_cased(self), "lower")

fn str__casefold(self):
  return "µ" in self and _refuse("the case of the character `µ`") or str__lower(self)

fn str__capitalize(self): return self and str__upper(self[0]) + str__lower(py_from(self, 1))
fn str__isupper(self): return self == str__upper(self) and self != str__lower(self)
fn str__islower(self): return self == str__lower(self) and self != str__upper(self)
fn str__istitle(self): return self == str__title(self) and self != str__lower(self)

fn str__title(self):
  pieces, is_in_word = [], false
  for c in py_characters(py_cased(self)):
    pieces.append(_case(c, is_in_word and "lower" or "upper"))
    is_in_word = py_has_case(c)
  return _concat(pieces, "")

fn str__swapcase(self):
  pieces = []
  for c in py_characters(py_cased(self)):
    pieces.append(_case(c, _category(c) == "Lu" and "lower" or "upper"))
  return _concat(pieces, "")

fn py_is_digit(c):
  if _category(c) == "No": _refuse("asking whether `" + c + "` is a digit")
  return _category(c) == "Nd"

fn str__isdigit(self): return py_all_characters(self, py_is_digit)
fn str__isdecimal(self): return py_all_characters(self, fn(c): _category(c) == "Nd")
fn str__isalpha(self): return py_all_characters(self, fn(c): _category(c)[0] == "L")
fn str__isalnum(self): return py_all_characters(self, fn(c): _category(c)[0] in "LN")
fn str__isspace(self): return py_all_characters(self, py_is_space)
fn str__isascii(self): return _bytes(self) == len(self)

fn str__isnumeric(self):
  return py_all_characters(self, fn(c): _category(c) == "Lo" and
                           _refuse("asking whether `" + c + "` is numeric") or
                           _category(c)[0] == "N")

fn py_is_stripped(c, characters):
  if _is(characters, "none"): return py_is_space(c)
  return c in py_string_argument(characters)

fn str__lstrip(self, characters = none):
  start = 0
  while start < len(self) and py_is_stripped(self[start], characters): start += 1
  return py_from(self, start)

fn str__rstrip(self, characters = none):
  end = len(self)
  while end > 0 and py_is_stripped(self[end - 1], characters): end -= 1
  return _slice(self, 0, end)

fn str__strip(self, characters = none):
  return str__lstrip(str__rstrip(self, characters), characters)

fn py_has_affix(text, affixes, is_suffix):
  if py_is(affixes, TUPLE):
    for affix in affixes.items:
      if py_has_affix(text, affix, is_suffix): return true
    return false
  start = is_suffix and len(text) - len(py_string_argument(affixes)) or 0
  return (len(py_string_argument(affixes)) <= len(text) and
          _slice(text, start, start + len(affixes)) == affixes)

fn str__startswith(self, affixes): return py_has_affix(self, affixes, false)
fn str__endswith(self, affixes): return py_has_affix(self, affixes, true)

fn str__removeprefix(self, affix):
  return py_from(self, str__startswith(self, py_string_argument(affix)) and len(affix) or 0)

fn str__removesuffix(self, affix):
  return _slice(self, 0,
                len(self) - (str__endswith(self, py_string_argument(affix)) and len(affix) or 0))

fn str__find(self, part, first = 0, last = none):
  if py_index(first) > len(self): return -1
  text = _slice(self, 0, py_clamp(last, len(self), 0, len(self)))
  return _find(text, py_string_argument(part), py_clamp(first, len(self), 0, 0))

fn str__rfind(self, part):
  for start in range(len(self) - len(py_string_argument(part)), -1, -1):
    if _slice(self, start, start + len(part)) == part: return start
  return -1

fn py_found(place):
  if place < 0: py_value_error("substring not found")
  return place

fn str__index(self, part, first = 0, last = none):
  return py_found(str__find(self, part, first, last))

fn str__rindex(self, part): return py_found(str__rfind(self, part))

// The pieces between the separators, of which it takes at most `most` unless that is negative.
fn py_split_at(text, separator, most):
  pieces, start = [], 0
  while len(pieces) != most:
    at = _find(text, separator, start)
    if at < 0: break
    pieces.append(_slice(text, start, at))
    start = at + len(separator)
  pieces.append(py_from(text, start))
  return pieces

fn py_split_words(text, most):
  words, start = [], 0
  while true:
    while start < len(text) and py_is_space(text[start]): start += 1
    if start == len(text): return words
    if len(words) == most: return words + [py_from(text, start)]
    end = start
    while end < len(text) and not py_is_space(text[end]): end += 1
    words.append(_slice(text, start, end))
    start = end

fn py_separator(text):
  if py_string_argument(text) == "": py_value_error("empty separator")
  return text

fn str__split(self, sep = none, maxsplit = -1):
  if _is(sep, "none"): return py_split_words(self, py_index(maxsplit))
  return py_split_at(self, py_separator(sep), py_index(maxsplit))

fn py_backwards(text): return _concat(py_reversed(py_characters(text)), "")

fn str__rsplit(self, sep = none, maxsplit = -1):
  pieces = []
  for piece in str__split(py_backwards(self), sep and py_backwards(sep), maxsplit):
    pieces.append(py_backwards(piece))
  return py_reversed(pieces)

fn str__splitlines(self, keepends = false):
  lines, start = [], 0
  while start < len(self):
    end = py_span_until(self, start, "\n\r\u000b\u000c\u001c\u001d\u001e\u0085\u2028\u2029")
    next = end < len(self) and end + (_find(self, "\r\n", end) == end and 2 or 1) or end
    lines.append(_slice(self, start, py_truth(keepends) and next or end))
    start = next
  return lines

fn str__partition(self, separator):
  at = _find(self, py_separator(separator), 0)
  if at < 0: return py_tuple([self, "", ""])
  return py_tuple([_slice(self, 0, at), separator, py_from(self, at + len(separator))])

fn str__rpartition(self, separator):
  at = str__rfind(self, py_separator(separator))
  if at < 0: return py_tuple(["", "", self])
  return py_tuple([_slice(self, 0, at), separator, py_from(self, at + len(separator))])

fn str__count(self, part):
  if py_string_argument(part) == "": return len(self) + 1
  return len(py_split_at(self, part, -1)) - 1

fn str__replace(self, before, after_, count = -1):
  if py_string_argument(before) != "":
    return _concat(py_split_at(self, before, py_index(count)), py_string_argument(after_))
  if count != -1: _refuse("replacing the empty string a number of times")
  return _concat([""] + py_characters(self) + [""], py_string_argument(after_))

fn str__join(self, iterable):
  if not py_is_iterable(iterable): _refuse("joining a `" + py_type_name(iterable) + "`")
  items = py_list(iterable)
  for i in range(len(items)):
    if py_isinstance(items[i], STR): items[i] = py_string_argument(items[i])
    if _is(items[i], "string"): continue
    py_check_operands(items[i], none, "join")
    py_type_error("sequence item " + i + ": expected str instance, " + py_type_name(items[i]) +
                  " found")
  return _concat(items, self)

fn py_fill_character(fill):
  if len(py_string_argument(fill)) != 1:
    py_type_error("The fill character must be exactly one character long")
  return fill

fn str__ljust(self, size, fill = " "):
  return py_pad("", self, py_index(size), py_fill_character(fill), "<")

fn str__rjust(self, size, fill = " "):
  return py_pad("", self, py_index(size), py_fill_character(fill), ">")

// An odd character of padding goes on the left if the width is odd.
fn str__center(self, size, fill = " "):
  room = py_index(size) - len(self)
  left = room / 2 + (room % 2 == 1 and py_index(size) % 2 or 0)
  return str__ljust(py_repeat_text(py_fill_character(fill), left) + self, size, fill)

fn str__zfill(self, size):
  signs = self and self[0] in "+-" and 1 or 0
  return py_pad(_slice(self, 0, signs), py_from(self, signs), py_index(size), "0", "=")

// What a class of the program derives from in place of `str`. An instance has the string in `text`.
DERIVED_STR = py_class("builtins", "str", _members("py_derived_str"), STR)
py_optional__derived_str = DERIVED_STR

py_derived_str___subclassable = true
py_derived_str___attributes = " () "

fn py_derived_str___prepare(type): type.members["_getattr"] = py_derived_str_attribute

fn py_derived_str_attribute(instance, name):
  member = py_lookup(instance.cls, name)
  if _is(member, "pending") or _same(member, STR.members.get(name)):
    return py_string_attribute(instance, name)
  return py_bound(member, instance, instance.cls)

fn py_string_attribute(instance, name):
  if name in STR.members: return py_getattr(instance.text, name)
  if not py_surely_lacks(instance.cls, name): _refuse("`" + instance.cls.name + "." + name + "`")
  throw py_error(builtins__AttributeError,
                 "'" + instance.cls.name + "' object has no attribute '" + name + "'")

fn py_with_text(other, action):
  if not py_isinstance(other, STR): return builtins__NotImplemented
  return action(_is(other, "record") and other.text or _is(other, "string") and other or "")

fn py_derived_str____new__(type, value = ""): return {text = py_str(value), cls = type, attrs = {}}
fn py_derived_str____str__(self): return self.text
fn py_derived_str____repr__(self): return py_repr(self.text)

fn py_derived_str____format__(self, spec):
  return spec and py_format(self.text, spec) or py_str(self)

fn py_derived_str____len__(self): return len(self.text)
fn py_derived_str____contains__(self, part): return py_in(part, self.text)
fn py_derived_str____getitem__(self, key): return py_getitem(self.text, key)
fn py_derived_str____eq__(self, other): return py_with_text(other, fn(text): self.text == text)
fn py_derived_str____add__(self, other): return py_with_text(other, fn(text): self.text + text)
fn py_derived_str____radd__(self, other): return py_with_text(other, fn(text): text + self.text)
fn py_derived_str___stand_in(self): return self.text
fn py_derived_str___steps(self): return py_sequence_steps(self.text)
