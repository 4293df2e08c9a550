// Clocks, and the one way to sleep without giving up the thread. A reading of a clock is an `instant`.

fn milliseconds_now():
  return as_number(_math("round", now() * 1000000) / 1000)

Date___statics = "now parse UTC"
Date___methods = none

fn global__Date(owner):
  return class_of(new_prototype("Date", object_prototype(), _members("Date")))

fn Date__now():
  return new_primitive("the time of day", "instant", Math__floor(milliseconds_now()))

fn Date___new(this, arguments):
  if arguments: _refuse("a `Date` other than the present")
  date = instantiate(this, "date", Date__now())
  date.shown = "the time of day"
  return date

fn Date__getTime(this):
  return data_of(this, "date")

Date__valueOf = Date__getTime

fn Date__toISOString(this):
  return unknown_string("the time of day")

Date__toLocaleTimeString = Date__toISOString
Date__toLocaleString = Date__toISOString
Date__toString = Date__toISOString

fn global__performance(owner):
  return new_namespace("performance", _members("performance"))

// Each reading is a nanosecond later than the last, since no two real ones are equal.
PERFORMANCE = {shown = "performance", readings = 0}

fn performance__now():
  PERFORMANCE.readings += 1
  return new_primitive("the time since the start", "instant", milliseconds_now() + PERFORMANCE.readings / 1e6)

// Takes the time of a loop that only counts up to `limit`, and gives the count for its last turn or
// two. V8 takes about a nanosecond for each.
fn skip_counting(count, limit):
  if not _is(count, "int") or not _is(limit, "int") or limit - count < 100000: return count
  block((limit - count) / 1e9)
  return limit - 1

// One turn of a loop that only watches the clock.
fn wait_for_clock():
  block(0.001)

// Shared memory, as far as one thread can use it.

SharedArrayBuffer___methods = none
Int32Array___methods = none

fn global__SharedArrayBuffer(owner):
  return class_of(new_prototype("SharedArrayBuffer", object_prototype(), _members("SharedArrayBuffer")))

fn global__Int32Array(owner):
  return class_of(new_prototype("Int32Array", object_prototype(), _members("Int32Array")))

fn SharedArrayBuffer___new(this, size):
  if not _is(size, "int") or size < 0 or size > 4096 or size % 4 != 0: _refuse("this size of buffer")
  return instantiate(this, "opaque", Array__fill(Array___call([size / 4]), 0, none, none))

fn Int32Array___new(this, buffer):
  if not is_kind(buffer, "opaque") or buffer.shown != "SharedArrayBuffer": _refuse("this use of `Int32Array`")
  return instantiate(this, "opaque", buffer.data)

fn global__Atomics(owner):
  return new_namespace("Atomics", _members("Atomics"))

fn shared_cells(array, index):
  if array.shown != "Int32Array" or index < 0 or index >= len(array.data): _refuse("this use of `Atomics`")
  return array.data

fn Atomics__load(array, index):
  return shared_cells(array, index)[index]

fn Atomics__exchange(array, index, value):
  old = Atomics__load(array, index)
  array.data[index] = _operate(to_number(value), "|", 0)
  return old

fn Atomics__store(array, index, value):
  Atomics__exchange(array, index, value)
  return to_integer(value)

// No other thread can be waiting.
fn Atomics__notify(array, index):
  shared_cells(array, index)
  return 0

fn Atomics__wait(array, index, value, milliseconds):
  if Atomics__load(array, index) != to_integer(value): return "not-equal"
  milliseconds = to_number(milliseconds)
  if is_nan(milliseconds) or milliseconds == INFINITY:
    lock = sync_mutex()
    with lock:
      with lock: pass
  if milliseconds > 0: block(milliseconds / 1000.0)
  return "timed-out"
