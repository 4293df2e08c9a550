// The compound patterns of `match`. Each gives a list of the values for the pattern's parts, or
// none if the subject has the wrong form.

// `star` is the place of the starred part, or -1.
fn py_match_sequence(subject, count, star):
  if not _is(subject, "list") and not py_isinstance(subject, TUPLE):
    if not py_type(subject).is_library or py_type_name(subject) not in ["range", "deque"]:
      return none
  items = py_list(subject)
  if star >= 0 and len(items) >= count - 1: return py_unpack_starred(items, count, star)
  if star < 0 and len(items) == count: return items

// The last value is a dict of the other items.
fn py_match_mapping(subject, keys):
  if not py_isinstance(subject, DICT): return none
  values, others = [], py_dict_display([pending, subject])
  for key in keys:
    values.append(py_dict_remove(others, key))
    if _is(values[-1], "pending"): return none
  return values + [others]

// `names` has none for each positional part.
fn py_match_class(subject, type, names):
  if not py_is_class(type): py_type_error("called match pattern must be a class")
  if not builtins__isinstance(subject, type): return none
  if (type.is_library and names == [none] and
      type.name in ["bool", "dict", "float", "int", "list", "set", "str", "tuple"]):
    return [subject]
  values, positional = [], py_lookup(type, "__match_args__")
  for name in names:
    if _is(name, "none"):
      if _is(positional, "pending") or len(values) >= len(positional.items):
        _refuse("a class pattern with too many parts")
      name = positional.items[len(values)]
    values.append(builtins__getattr(subject, name, [pending]))
    if _is(values[-1], "pending"): return none
  return values
