// Equality, order, identity, membership and sorting.

// Asks one operand's method, and then the other's reflection of it. A subclass goes first.
fn py_compare_objects(a, b, name, reflected):
  result = pending
  is_reversed = not _same(py_type(a), py_type(b)) and py_isinstance(b, py_type(a))
  if is_reversed: result = py_special(b, reflected, [a])
  if not py_is_answer(result): result = py_special(a, name, [b])
  if not py_is_answer(result) and not is_reversed: result = py_special(b, reflected, [a])
  if not py_is_answer(result): return pending
  if not _is(result, "bool"): _refuse("a comparison that gives no bool")
  return result

fn py_equal(a, b):
  if _is(a, "record") or _is(b, "record"):
    result = py_compare_objects(a, b, "__eq__", "__eq__")
    return _is(result, "pending") and _same(a, b) or result == true
  if _is(a, "list") and _is(b, "list"):
    return len(a) == len(b) and py_first_difference(a, b) == len(a)
  return py_number(a) == py_number(b)

fn py_not_equal(a, b):
  if _is(a, "record") or _is(b, "record"):
    result = py_compare_objects(a, b, "__ne__", "__ne__")
    if not _is(result, "pending"): return result
  return not py_equal(a, b)

// As containers compare their items.
fn py_same_or_equal(a, b): return _same(a, b) or py_equal(a, b)

fn py_first_difference(a, b):
  i = 0
  while i < len(a) and i < len(b) and py_same_or_equal(a[i], b[i]): i += 1
  return i

// Whether equal numbers, strings and tuples are one object is up to CPython, except for small
// integers.
fn py_identical(a, b):
  if py_is(a, TUPLE) and py_is(b, TUPLE) and not _same(a, b) and py_equal(a, b):
    _refuse("`is` on equal tuples")
  if not _is(a, "int float string") or _kind(a) != _kind(b) or a != b: return _same(a, b)
  if _is(a, "int") and a >= -5 and a <= 256: return true
  if _is(a, "int") or not _same(a, b): _refuse("`is` on equal numbers or strings")
  return true

fn py_order(a, b, spelling):
  if _is(a, "list") and _is(b, "list"): return py_order_items(a, b, spelling)
  if py_are_numbers(a, b) or (_is(a, "string") and _is(b, "string")):
    a, b = py_number(a), py_number(b)
    return (spelling[0] == "<" and a < b or spelling[0] == ">" and a > b or
            len(spelling) == 2 and a == b)
  name, reflected = PY_ORDER_METHODS[spelling]
  result = py_compare_objects(a, b, name, reflected)
  if not _is(result, "pending"): return result
  py_check_operands(a, b, spelling)
  py_type_error("'" + spelling + "' not supported between instances of '" + py_type_name(a) +
                "' and '" + py_type_name(b) + "'")

PY_ORDER_METHODS = {"<": ["__lt__", "__gt__"], "<=": ["__le__", "__ge__"],
                    ">": ["__gt__", "__lt__"], ">=": ["__ge__", "__le__"]}

fn py_order_items(a, b, spelling):
  i = py_first_difference(a, b)
  if i < len(a) and i < len(b): return py_order(a[i], b[i], spelling)
  return py_order(len(a), len(b), spelling)

fn py_less(a, b):
  if (_is(a, "int float") and _is(b, "int float")) or (_is(a, "string") and _is(b, "string")):
    return a < b
  return py_order(a, b, "<")

fn py_less_equal(a, b): return py_order(a, b, "<=")
fn py_greater(a, b): return py_order(a, b, ">")
fn py_greater_equal(a, b): return py_order(a, b, ">=")

fn py_in(item, container):
  if _is(container, "list"): return py_position(container, item, 0) >= 0
  if _is(container, "string"):
    if not py_isinstance(item, STR):
      py_type_error("'in <string>' requires string as left operand, not " + py_type_name(item))
    return _find(container, py_string_argument(item), 0) >= 0
  result = py_special(container, "__contains__", [item])
  if not _is(result, "pending"): return not not py_truth(result)
  if not py_is_iterable(container):
    py_lacks(container, "argument of type ", " is not a container or iterable")
  step = py_steps(container)
  while true:
    each = step()
    if _is(each, "pending"): return false
    if py_same_or_equal(each, item): return true

// Where the list first has the item, or -1.
fn py_position(items, item, start):
  for i in range(start, len(items)):
    if py_same_or_equal(items[i], item): return i
  return -1

// A new list in a stable order. Which comparison fails first depends on the algorithm, so only with
// two items is a failure the program's own.
fn py_sort(items, key, reverse):
  pairs = []
  for item in items:
    if _is(key, "none"): pairs.append([item, item])
    else: pairs.append([py_call(key, [item]), item])
    if _is(pairs[-1][0], "float") and pairs[-1][0] != pairs[-1][0]: _refuse("sorting a nan")
  if py_truth(reverse): pairs = py_reversed(pairs)
  try:
    pairs = py_merge_sort(pairs)
  catch raw:
    if len(items) > 2: _refuse("sorting items that cannot all be compared")
    throw raw
  sorted = []
  for pair in pairs: sorted.append(pair[1])
  return py_truth(reverse) and py_reversed(sorted) or sorted

fn py_merge_sort(pairs):
  if len(pairs) < 2: return pairs
  middle = len(pairs) / 2
  left, right = py_merge_sort(_slice(pairs, 0, middle)), py_merge_sort(_slice(pairs, middle,
                                                                              len(pairs)))
  merged, i, j = [], 0, 0
  while i < len(left) and j < len(right):
    if py_less(right[j][0], left[i][0]):
      merged.append(right[j])
      j += 1
    else:
      merged.append(left[i])
      i += 1
  return merged + _slice(left, i, len(left)) + _slice(right, j, len(right))

fn py_reversed(items):
  result = []
  for i in range(len(items) - 1, -1, -1): result.append(items[i])
  return result

fn builtins__sorted(iterable, rest, key = none, reverse = false):
  if rest: _refuse("calling `sorted` with these arguments")
  if _is(key, "none"): return py_sort(py_unordered(iterable), key, reverse)
  return py_sort(py_list(iterable), key, reverse)

fn py_extreme(name, arguments, named, spelling):
  key, fallback = named.pop("key", none), named.pop("default", pending)
  if named or not arguments: _refuse("calling `" + name + "` with these arguments")
  if len(arguments) > 1: step = py_steps(arguments)
  elif _is(key, "none"): step = py_steps(py_unordered(arguments[0]))
  else: step = py_steps(arguments[0])
  best, best_rank = pending, none
  while true:
    item = step()
    if _is(item, "pending"): break
    rank = item
    if not _is(key, "none"): rank = py_call(key, [item])
    if _is(best, "pending") or py_order(rank, best_rank, spelling): best, best_rank = item, rank
  if not _is(best, "pending"): return best
  if _is(fallback, "pending"): py_value_error(name + "() iterable argument is empty")
  return fallback

fn builtins__min(rest, keywords = none): return py_extreme("min", rest, keywords, "<")
fn builtins__max(rest, keywords = none): return py_extreme("max", rest, keywords, ">")
