// Regular expressions, by backtracking. Refused are lookbehind, named groups, back references, the
// flags `d`, `u`, `v` and `y`, and characters beyond U+FFFF.
//
// A pattern becomes a *matcher*: `matcher(run, position, next)` tells whether it matches at that
// position in some way after which `next(end)` holds too. `run` has the text and the captures.

RegExp___methods = ("exec test source flags global ignoreCase multiline dotAll hasIndices sticky unicode " +
  "unicodeSets compile toString @match @matchAll @replace @search @split")

fn regex_prototype():
  return new_prototype("RegExp", object_prototype(), _members("RegExp"))

fn global__RegExp(owner):
  return class_of(regex_prototype())

fn RegExp___call(source, flags):
  if not _is(source, "string") or source == "" or "/" in source or "\n" in source: _refuse("this use of `RegExp`")
  return new_regex(source, flags != none and to_string(flags) or "")

fn RegExp___new(this, source, flags):
  refuse_subclass(this, regex_prototype())
  return RegExp___call(source, flags)

fn new_regex(source, flags):
  known_flags = ""
  for flag in "gims":
    if flag in flags: known_flags += flag
  if len(known_flags) != len(flags): _refuse("the flags `" + flags + "` of a regular expression")
  parser = {shown = source, characters = list_of(indexable(source), none), position = 0,
            flags = known_flags, groups = 1}
  matcher = parse_alternatives(parser)
  if peek_character(parser) != "": refuse_pattern(parser)
  pattern = {shown = source, flags = known_flags, matcher = matcher, groups = parser.groups,
             replace = replace_matches, split = split_at_matches, match = match_text, find = find_match}
  regex = new_object("/" + source + "/" + known_flags, "RegExp", regex_prototype(), pattern)
  define(regex, "lastIndex", 0, "hidden fixed")
  return regex

// Patterns.

fn refuse_pattern(parser):
  _refuse("the regular expression /" + parser.shown + "/")

fn takes_text(parser, text):
  end = clamp(parser.position + len(text), len(parser.characters))
  is_there = _concat(_slice(parser.characters, clamp(parser.position, end), end), "") == text
  if is_there: parser.position = end
  return is_there

fn parse_alternatives(parser):
  first = parse_terms(parser)
  if not takes_text(parser, "|"): return first
  second = parse_alternatives(parser)
  return fn(run, position, next): first(run, position, next) or second(run, position, next)

fn parse_terms(parser):
  if peek_character(parser) in ["", "|", ")"]: return fn(run, position, next): next(position)
  first = parse_term(parser)
  rest = parse_terms(parser)
  return fn(run, position, next): first(run, position, fn(end): rest(run, end, next))

fn is_line_end(character):
  return character in ["\n", "\r", "\u2028", "\u2029"]

fn is_word_character(character):
  return character in "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

fn is_boundary(text, position):
  follows_word = position > 0 and is_word_character(text[position - 1])
  return follows_word != (position < len(text) and is_word_character(text[position]))

fn assertion(holds):
  return fn(run, position, next): holds(run, position) and next(position)

fn parse_term(parser):
  by_line = "m" in parser.flags
  if takes_text(parser, "^"):
    return assertion(fn(run, at): at == 0 or (by_line and is_line_end(run.text[at - 1])))
  if takes_text(parser, "$"):
    return assertion(fn(run, at): at == len(run.text) or (by_line and is_line_end(run.text[at])))
  if takes_text(parser, "\\b"): return assertion(fn(run, at): is_boundary(run.text, at))
  if takes_text(parser, "\\B"): return assertion(fn(run, at): not is_boundary(run.text, at))
  if takes_text(parser, "(?="): return parse_lookahead(parser, true)
  if takes_text(parser, "(?!"): return parse_lookahead(parser, false)
  first_group = parser.groups
  atom = parse_atom(parser)
  bounds = parse_bounds(parser)
  if not bounds: return atom
  return repetition(atom, bounds[0], bounds[1], not takes_text(parser, "?"), range(first_group, parser.groups))

fn parse_group(parser):
  inner = parse_alternatives(parser)
  if not takes_text(parser, ")"): refuse_pattern(parser)
  return inner

fn parse_lookahead(parser, is_wanted):
  inner = parse_group(parser)
  fn match(run, position, next):
    before = tail(run.captures, 0)
    if inner(run, position, fn(end): true) == is_wanted and next(position): return true
    run.captures = before
    return false
  return match

fn parse_capture(parser):
  number = parser.groups
  parser.groups += 1
  inner = parse_group(parser)
  fn match(run, position, next):
    fn capture(end):
      before = run.captures[number]
      run.captures[number] = _slice(run.text, position, end)
      if next(end): return true
      run.captures[number] = before
      return false
    return inner(run, position, capture)
  return match

fn parse_atom(parser):
  if takes_text(parser, "(?:"): return parse_group(parser)
  if takes_text(parser, "("): return parse_capture(parser)
  if peek_character(parser) in "*+?{": refuse_pattern(parser)
  is_negated = takes_text(parser, "[^")
  if is_negated or takes_text(parser, "["): accepts = parse_class(parser)
  elif takes_text(parser, "."): accepts = fn(character): "s" in parser.flags or not is_line_end(character)
  else: accepts = as_test(parse_character(parser))
  fn test(character):
    if "i" not in parser.flags: return accepts(character)
    return accepts(in_case(character, "lower")) or accepts(in_case(character, "upper"))
  return fn(run, at, next): at < len(run.text) and test(run.text[at]) != is_negated and next(at + 1)

fn as_test(member):
  return _is(member, "function") and member or (fn(character): character == member)

// One character, or the test of a class such as `\d`.
fn parse_character(parser):
  if not takes_text(parser, "\\"): return take_character(parser) or refuse_pattern(parser)
  letter = take_character(parser) or refuse_pattern(parser)
  classes = {"d": fn(character): character in "0123456789", "w": is_word_character, "s": is_space}
  if letter in classes: return classes[letter]
  if letter in "DWS": return fn(character): not classes[_case(letter, "lower")](character)
  if letter in "tnvfr": return _character(9 + _find("tnvfr", letter, 0))
  if letter != "_" and is_word_character(letter): refuse_pattern(parser)
  return letter

fn parse_class(parser):
  tests = []
  while not takes_text(parser, "]"): tests.append(parse_range(parser))
  fn accepts(character):
    for test in tests:
      if test(character): return true
    return false
  return accepts

fn parse_range(parser):
  low = parse_character(parser)
  if not _is(low, "string") or not takes_text(parser, "-"): return as_test(low)
  if peek_character(parser) == "]": return fn(character): character == low or character == "-"
  high = parse_character(parser)
  if not _is(high, "string") or high < low: refuse_pattern(parser)
  return fn(character): character >= low and character <= high

// [least, most], or none.
fn parse_bounds(parser):
  if takes_text(parser, "*"): return [0, INFINITY]
  if takes_text(parser, "+"): return [1, INFINITY]
  if takes_text(parser, "?"): return [0, 1]
  if not takes_text(parser, "{"): return none
  least = take_while(parser, "0123456789") or refuse_pattern(parser)
  most = takes_text(parser, ",") and (take_while(parser, "0123456789") or "Infinity") or least
  if not takes_text(parser, "}") or to_number(most) < to_number(least): refuse_pattern(parser)
  return [to_number(least), to_number(most)]

// Each round forgets the captures of the last. One that matches nothing ends the repetition.
fn repetition(atom, least, most, is_greedy, groups):
  fn match_from(run, position, next, count):
    fn once_more():
      before = tail(run.captures, 0)
      for number in groups: run.captures[number] = none
      go_on = fn(end): (end > position or count < least) and match_from(run, end, next, count + 1)
      if count < most and atom(run, position, go_on): return true
      run.captures = before
      return false
    if count < least: return once_more()
    if is_greedy: return once_more() or next(position)
    return next(position) or once_more()
  return fn(run, position, next): match_from(run, position, next, 0)

// Matching.

// The first match from `start` on, as a run; or none.
fn find_match(pattern, text, start):
  run = {shown = "match", text = indexable(text), captures = [], start = start, end = start}
  for number in range(pattern.groups): run.captures.append(none)
  fn finish(end):
    run.end = end
    run.captures[0] = _slice(text, run.start, end)
    return true
  while run.start <= len(text):
    if pattern.matcher(run, run.start, finish): return run
    run.start += 1

// Those that `replace` and `match` find.
fn find_matches(regex, text):
  is_global = "g" in regex.data.flags
  if is_global: regex.props["lastIndex"] = 0
  runs = []
  run = find_match(regex.data, text, 0)
  while run:
    runs.append(run)
    run = is_global and find_match(regex.data, text, run.end + (run.end == run.start and 1 or 0))
  return runs

fn match_array(run):
  own_record(run.captures).props = {"index": run.start, "input": run.text, "groups": none}
  return run.captures

fn RegExp__exec(this, text):
  is_global = "g" in data_of(this, "RegExp").flags
  start = is_global and clamp(to_integer(this.props["lastIndex"]), INFINITY) or 0
  run = find_match(this.data, to_string(text), start)
  if is_global: this.props["lastIndex"] = run and run.end or 0
  return run and match_array(run) or NULL

fn RegExp__test(this, text):
  return not _same(RegExp__exec(this, text), NULL)

fn RegExp__toString(this):
  data_of(this, "RegExp")
  return this.shown

fn RegExp__source(owner):
  return data_of(owner, "RegExp").shown

fn RegExp__flags(owner):
  return data_of(owner, "RegExp").flags

fn match_text(regex, text):
  if "g" not in regex.data.flags: return RegExp__exec(regex, text)
  found = []
  for run in find_matches(regex, text): found.append(run.captures[0])
  return found or NULL

fn replace_matches(regex, text, replacement):
  result = ""
  start = 0
  for run in find_matches(regex, text):
    result += _slice(text, start, run.start) + replacement_for(replacement, run.captures, run.start, text)
    start = run.end
  return result + tail(text, start)

fn split_at_matches(regex, text):
  if text == "": return not find_match(regex.data, text, 0) and [text] or []
  parts = []
  start = 0
  run = find_match(regex.data, text, 0)
  while run and run.start < len(text):
    if run.end > start:
      parts += [_slice(text, start, run.start)] + tail(run.captures, 1)
      start = run.end
      run = find_match(regex.data, text, start)
    else:
      run = find_match(regex.data, text, run.start + 1)
  return parts + [tail(text, start)]
