// Arrays. A method that is called on anything else is the machine's error, and so is unsupported.

Array___statics = "isArray from fromAsync of"
Array___methods = ("at concat copyWithin fill find findIndex findLast findLastIndex lastIndexOf pop push " +
  "reverse shift unshift slice sort splice includes indexOf join keys entries values forEach filter flat " +
  "flatMap map every some reduce reduceRight toReversed toSorted toSpliced with toLocaleString toString " +
  "length @iterator")

fn array_prototype():
  return INTRINSICS.get("Array") or new_prototype("Array", object_prototype(), _members("Array"))

fn global__Array(owner):
  return class_of(array_prototype())

fn Array___call(arguments):
  if len(arguments) != 1 or not _is(arguments[0], "int float"): return tail(arguments, 0)
  array = []
  set_length(array, arguments[0])
  return array

fn Array___new(this, arguments):
  refuse_subclass(this, array_prototype())
  return Array___call(arguments)

fn Array__isArray(value):
  return _is(value, "list")

fn Array__of(arguments):
  return tail(arguments, 0)

fn Array__from(source, convert):
  if convert != none: callable(convert)
  if is_nullish(source): throw type_error(none)
  cursor = iterate(is_iterable(source) and source or items_by_index(source), none)
  array = []
  while true:
    item = advance(cursor)
    if _same(item, pending): return array
    try:
      if convert: item = call(convert, none, [item, len(array)])
    catch reason:
      abandon_cursor(cursor)
      throw reason
    array.append(item)

fn Array__fromAsync(source, convert):
  if not is_object(source) or not (is_iterable(source) or get(source, ASYNC_ITERATOR) != none) or convert != none:
    _refuse("this use of `Array.fromAsync`")
  return detach array__fromAsync(source)

async fn array__fromAsync(source):
  return remaining_items(iterate_async(source, none))

fn as_array(this):
  if is_kind(this, "arguments"): return items_by_index(this)
  if not _is(this, "list"): _refuse("a method of arrays on another kind of value")
  return this

fn to_change(this):
  if not _is(this, "list"): _refuse("a method of arrays on another kind of value")
  return changeable(this)

// A position that counts from the end if it is negative, between 0 and `length`.
fn relative_position(value, length, fallback):
  if value == none: return fallback
  position = to_integer(value)
  if position < 0: position += length
  return clamp(position, length)

fn clamp(position, length):
  if position < 0: return 0
  if position > length: return length
  return position

fn has_item(array, index):
  return index < len(array) and not _same(array[index], pending)

fn Array__push(this, arguments):
  to_change(this)
  for item in arguments: this.append(item)
  return len(this)

fn Array__unshift(this, arguments):
  _splice(to_change(this), 0, 0, arguments)
  return len(this)

fn Array__pop(this):
  item = get_item(to_change(this), clamp(len(this) - 1, len(this)))
  if this: this.pop()
  return item

fn Array__shift(this):
  item = get_item(to_change(this), 0)
  if this: this.pop(0)
  return item

fn Array__at(this, position):
  index = to_integer(position)
  if index < 0: index += len(as_array(this))
  if index >= 0: return get_item(this, index)

fn Array__slice(this, start, end):
  array = as_array(this)
  start, end = relative_position(start, len(array), 0), relative_position(end, len(array), len(array))
  return _slice(array, start, end > start and end or start)

fn Array__splice(this, start, count, arguments):
  start = relative_position(start, len(to_change(this)), 0)
  end = len(arguments) == 1 and len(this) or start + clamp(to_integer(count), len(this) - start)
  removed = _slice(this, start, end)
  _splice(this, start, end, tail(arguments, 2))
  return removed

fn Array__concat(this, arguments):
  array = tail(as_array(this), 0)
  for value in arguments:
    if _is(value, "list"): array += value
    else: array.append(value)
  return array

fn Array__fill(this, value, start, end):
  length = len(to_change(this))
  for index in range(relative_position(start, length, 0), relative_position(end, length, length)): this[index] = value
  return this

fn Array__reverse(this):
  last = len(to_change(this)) - 1
  for index in range(len(this) / 2): this[index], this[last - index] = this[last - index], this[index]
  return this

fn Array__toReversed(this):
  return Array__reverse(list_of(this, none))

fn Array__with(this, position, value):
  array = list_of(this, none)
  index = to_integer(position)
  if index >= len(array) or index < -len(array): throw range_error(none)
  array[index] = value
  return array

// The arrays that are being joined: one inside itself is empty.
JOINING = []

fn Array__join(this, separator):
  array = as_array(this)
  separator = separator == none and "," or to_string(separator)
  if position_of(array, JOINING): return ""
  JOINING.append(array)
  defer JOINING.pop()
  parts = []
  for item in list_of(array, none): parts.append(not is_nullish(item) and to_string(item) or "")
  return _concat(parts, separator)

fn Array__toString(this):
  return Array__join(this, none)

fn Array__indexOf(this, value, start):
  array = as_array(this)
  for index in range(relative_position(start, len(array), 0), len(array)):
    if has_item(array, index) and strictly_equal(array[index], value): return index
  return -1

fn Array__lastIndexOf(this, value, arguments):
  if len(arguments) > 1: _refuse("`lastIndexOf` with a position")
  for index in range(len(as_array(this)) - 1, -1, -1):
    if has_item(this, index) and strictly_equal(this[index], value): return index
  return -1

fn Array__includes(this, value, start):
  array = as_array(this)
  for index in range(relative_position(start, len(array), 0), len(array)):
    if same_value_zero(get_item(array, index), value): return true
  return false

// Calls back for each item that is no hole, until `act(item, answer, index)` gives true.
fn visit_items(this, callback, receiver, act):
  array = as_array(this)
  callable(callback)
  for index in range(len(array)):
    if not has_item(array, index): continue
    item = array[index]
    if act(item, call(callback, receiver, [item, index, this]), index): return true
  return false

fn Array__forEach(this, callback, receiver):
  visit_items(this, callback, receiver, fn(item, answer, index): false)

fn Array__some(this, test, receiver):
  return visit_items(this, test, receiver, fn(item, answer, index): truthy(answer))

fn Array__every(this, test, receiver):
  return not visit_items(this, test, receiver, fn(item, answer, index): not truthy(answer))

fn Array__map(this, convert, receiver):
  array = Array___call([len(as_array(this))])
  fn keep(item, answer, index):
    array[index] = answer
  visit_items(this, convert, receiver, keep)
  return array

fn Array__filter(this, test, receiver):
  array = []
  visit_items(this, test, receiver, fn(item, answer, index): truthy(answer) and array.append(item))
  return array

fn flatten_into(array, source, depth):
  for item in source:
    if _is(item, "list") and depth > 0: flatten_into(array, item, depth - 1)
    elif not _same(item, pending): array.append(item)
  return array

fn Array__flat(this, depth):
  return flatten_into([], as_array(this), depth == none and 1 or to_integer(depth))

fn Array__flatMap(this, convert, receiver):
  return flatten_into([], Array__map(this, convert, receiver), 1)

// The first [index, item] that passes the test, or else [-1, none].
fn search(this, test, receiver, is_backwards):
  length = len(as_array(this))
  callable(test)
  for index in indices(length, is_backwards):
    item = get_item(this, index)
    if truthy(call(test, receiver, [item, index, this])): return [index, item]
  return [-1, none]

fn indices(length, is_backwards):
  if is_backwards: return range(length - 1, -1, -1)
  return range(length)

fn Array__find(this, test, receiver):
  return search(this, test, receiver, false)[1]

fn Array__findIndex(this, test, receiver):
  return search(this, test, receiver, false)[0]

fn Array__findLast(this, test, receiver):
  return search(this, test, receiver, true)[1]

fn Array__findLastIndex(this, test, receiver):
  return search(this, test, receiver, true)[0]

fn fold(this, arguments, is_backwards):
  array = as_array(this)
  combine_two = callable((arguments + [none])[0])
  total = (arguments + [pending])[1]
  for index in indices(len(array), is_backwards):
    if not has_item(array, index): continue
    if _same(total, pending): total = array[index]
    else: total = call(combine_two, none, [total, array[index], index, this])
  if _same(total, pending): throw type_error("Reduce of empty array with no initial value")
  return total

fn Array__reduce(this, arguments):
  return fold(this, arguments, false)

fn Array__reduceRight(this, arguments):
  return fold(this, arguments, true)

fn Array__keys(this):
  return array_iterator(this, fn(index): index)

fn Array__values(this):
  return array_iterator(this, fn(index): get_item(this, index))

fn Array__entries(this):
  return array_iterator(this, fn(index): [index, get_item(this, index)])

fn Array__iterator(this):
  return Array__values(this)

fn array_iterator(array, item_at):
  position = 0
  fn step():
    if position >= len(as_array(array)): return pending
    position += 1
    return item_at(position - 1)
  return iterator_object("Array", new_cursor(step, none))

// Sorting. V8 inserts each item of a short array by bisection; from 8 items on it first looks for a run
// at the start. This makes the same comparisons, and for a long array gives the same order.

fn Array__sort(this, compare):
  if compare != none and not is_kind(compare, "function"): throw type_error(none)
  fn is_before(a, b):
    if compare == none: return less(to_string(a), to_string(b))
    return less(to_number(call(compare, none, [a, b])), 0)
  items, undefineds, holes = [], [], []
  for item in to_change(this):
    if _same(item, pending): holes.append(item)
    elif _is(item, "none"): undefineds.append(item)
    else: items.append(item)
  sort_items(items, is_before)
  _splice(this, 0, len(this), items + undefineds + holes)
  return this

// Gives its length.
fn order_first_run(items, is_before):
  descends = is_before(items[1], items[0])
  length = 2
  while length < len(items) and is_before(items[length], items[length - 1]) == descends: length += 1
  if descends: _splice(items, 0, length, Array__reverse(_slice(items, 0, length)))
  return length

fn sort_items(items, is_before):
  for next in range(len(items) < 8 and 1 or order_first_run(items, is_before), len(items)):
    low, high = 0, next
    while low < high:
      middle = (low + high) / 2
      if is_before(items[next], items[middle]): high = middle
      else: low = middle + 1
    _splice(items, low, low, [items.pop(next)])

fn Array__toSorted(this, compare):
  return Array__sort(list_of(this, none), compare)
