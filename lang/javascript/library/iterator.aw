// Iteration. The library steps through a *cursor*, whose `step` gives an item or `pending`, and whose
// `stop`, if it has one, tells the source that no more items are wanted.

fn new_cursor(step, stop):
  return {shown = "iterator", step = step, stop = stop, is_done = false}

// `text` is the source as V8 would name it in an error, or none.
fn iterate(source, text):
  if _is(source, "list string"):
    position = 0
    fn step():
      if position >= len(source): return pending
      position += 1
      if not _same(source[position - 1], pending): return source[position - 1]
    return new_cursor(step, none)
  if is_nullish(source): throw type_error(text and text + " is not iterable")
  method = find_defined(source, ITERATOR)
  if method == none and has_cursor(source): return source.data.cursor()
  if not is_kind(method, "function"): throw type_error(text and text + " is not iterable")
  return protocol_cursor(call(method, source, []))

// The `data` of each of these kinds has a function that gives its cursor.
fn has_cursor(value):
  return _is(value, "record") and value.kind in ["Map", "Set", "iterator", "Generator"]

fn is_iterable(value):
  return _is(value, "list string") or has_cursor(value) or find_defined(value, ITERATOR) != none

fn result_object(result):
  if not is_object(result): throw type_error(none)
  return result

fn protocol_cursor(iterator):
  if is_kind(iterator, "iterator") or is_kind(iterator, "Generator"): return iterator.data.cursor()
  next = get(result_object(iterator), "next")
  fn step():
    result = result_object(call(next, iterator, []))
    if truthy(get(result, "done")): return pending
    return get(result, "value")
  fn stop():
    method = get(iterator, "return")
    if not is_nullish(method): result_object(call(method, iterator, []))
  return new_cursor(step, stop)

// A cursor whose step throws counts as done.
fn advance(cursor):
  if cursor.is_done: return pending
  cursor.is_done = true
  item = cursor.step()
  cursor.is_done = _same(item, pending)
  return item

fn next_or_undefined(cursor):
  item = advance(cursor)
  if not _same(item, pending): return item

fn remaining_items(cursor):
  items = []
  while true:
    item = advance(cursor)
    if _same(item, pending): return items
    items.append(item)

fn list_of(source, text):
  return remaining_items(iterate(source, text))

fn close_cursor(cursor):
  if cursor.is_done: return
  cursor.is_done = true
  if cursor.stop: cursor.stop()

// While an error leaves a loop, another from its iterator is lost.
fn abandon_cursor(cursor):
  try: close_cursor(cursor)
  catch: pass

fn iteration_result(value, is_done):
  return object_with({"value": value, "done": is_done})

// Iterators as the program's values.

Iterator___statics = "from concat"
Iterator___methods = "reduce toArray forEach some every find map filter take drop flatMap @iterator @toStringTag"
BuiltinIterator___methods = "next @toStringTag"

fn iterator_prototype():
  return INTRINSICS.get("Iterator") or new_prototype("Iterator", object_prototype(), _members("Iterator"))

fn iterator_object(source, cursor):
  prototype = INTRINSICS.get("BuiltinIterator") or new_prototype("BuiltinIterator", iterator_prototype(),
                                                                 _members("BuiltinIterator"))
  fn share():
    return new_cursor(fn(): advance(cursor), none)
  return new_object(source + " Iterator", "iterator", prototype, {cursor = share})

fn BuiltinIterator__next(this):
  item = advance(data_of(this, "iterator").cursor())
  if _same(item, pending): return iteration_result(none, true)
  return iteration_result(item, false)

fn Iterator__iterator(this):
  return this

fn Iterator__toArray(this):
  return remaining_items(protocol_cursor(this))
