// `node:assert`. The message that Node composes for a failure cannot be read, but one that is given can.

fn module__assert():
  if "assert" not in INTRINSICS:
    INTRINSICS["assert"] = native(assert__ok, "ok")
    INTRINSICS["assert"].lazy = member_slots("assert.", none, _members("assert"))
  return INTRINSICS["assert"]

// Node adds a comparison to the message of some assertions, so only `is_exact` keeps it.
fn check_assertion(holds, message, is_exact):
  if holds: return
  if is_kind(message, "error"): throw message
  failure = new_error("Error", is_exact and _is(message, "string") and message or none)
  failure.shown = "AssertionError"
  failure.props["name"] = "AssertionError"
  failure.props["code"] = "ERR_ASSERTION"
  failure.lazy = member_slots("AssertionError.", "actual expected operator generatedMessage constructor toString", {})
  throw failure

fn assert__ok(value, message):
  check_assertion(truthy(value), message, true)

fn assert__equal(a, b, message):
  check_assertion(loosely_equal(a, b) or (is_nan(a) and is_nan(b)), message, true)

fn assert__strictEqual(a, b, message):
  check_assertion(Object__is(a, b), message, false)

fn assert__notStrictEqual(a, b, message):
  check_assertion(not Object__is(a, b), message, false)

fn assert__deepStrictEqual(a, b, message):
  check_assertion(are_alike(a, b, 0), message, false)

fn are_alike(a, b, depth):
  if not is_object(a) or not is_object(b) or _same(a, b): return Object__is(a, b)
  if depth > 100 or not (_is(a, "list") or is_kind(a, "object")): _refuse("comparing this kind of value in depth")
  keys = own_keys(a, true, false)
  if not _same(prototype_of(a), prototype_of(b)) or len(keys) != len(own_keys(b, true, false)): return false
  for key in keys:
    if not has_own(b, key) or not are_alike(get(a, key), get(b, key), depth + 1): return false
  return not _is(a, "list") or len(a) == len(b)
