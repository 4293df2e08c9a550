// `sys`, `time` and `inspect`.

sys____name__ = "sys"
sys__maxsize = 9223372036854775807

STREAM = py_class("_io", "TextIOWrapper", _members("TextIOWrapper"), OBJECT)
sys__stdout = {name = "<stdout>", cls = STREAM, emit = py_write}
sys__stderr = {name = "<stderr>", cls = STREAM, emit = py_ignore}

fn py_ignore(text): pass

fn TextIOWrapper__flush(self): pass

fn TextIOWrapper__write(self, text):
  self.emit(py_string_argument(text))
  return len(text)

fn sys__exit(rest): throw py_thrown(py_exception(builtins__SystemExit, rest))
fn builtins__exit(code = none): sys__exit([code])
fn builtins__quit(code = none): sys__exit([code])

time____name__ = "time"

fn time__sleep(seconds):
  if not _is(seconds, "int float") or seconds != seconds: _refuse("a delay that is not a number")
  if seconds < 0: py_value_error("sleep length must be non-negative")
  block(seconds)

fn time__time(): return py_instant(now(), "time")
fn time__monotonic(): return py_instant(now(), "monotonic")
fn time__perf_counter(): return py_instant(now(), "monotonic")

// A reading of a clock. Its real value is different in each run, so it cannot be printed. It can be
// moved by a number, and compared with another reading of that clock, or subtracted from one.
INSTANT = py_class("builtins", "float", _members("py_instant"), OBJECT)

fn py_instant(seconds, clock = "monotonic"):
  return {seconds = seconds, cls = INSTANT, clock = clock, is_moved = false}

fn py_refuse_instant(): _refuse("using the absolute time, other than to subtract or compare,")

// Real time never stands still, so the later of two readings is taken to be a microsecond late. A
// reading that has been moved, such as a deadline, counts as the earlier one.
fn py_instant_gap(instant, other):
  if not py_is(other, INSTANT) or other.clock != instant.clock: py_refuse_instant()
  gap = instant.seconds - other.seconds
  if _same(instant, other) or (instant.is_moved and other.is_moved): return gap
  is_later = other.is_moved or (not instant.is_moved and gap >= 0)
  return _math("rint", gap * 1e9 + (is_later and 1000 or -1000)) / 1e9

// `time.time()` is beyond any small number, such as the 0 that stands for "never".
fn py_instant_order(instant, other):
  if _is(other, "int float") and instant.clock == "time" and other - instant.seconds < 1e9: return 1
  return py_instant_gap(instant, other)

fn py_instant____add__(self, other):
  if not _is(other, "int float"): py_refuse_instant()
  moved = py_instant(self.seconds + other, self.clock)
  moved.is_moved = true
  return moved

fn py_instant____sub__(self, other):
  if _is(other, "int float"): return py_instant____add__(self, -other)
  return py_instant_gap(self, other)

fn py_instant____radd__(self, other): return py_instant____add__(self, other)
fn py_instant____lt__(self, other): return py_instant_order(self, other) < 0
fn py_instant____le__(self, other): return py_instant_order(self, other) <= 0
fn py_instant____gt__(self, other): return py_instant_order(self, other) > 0
fn py_instant____ge__(self, other): return py_instant_order(self, other) >= 0

fn py_instant____eq__(self, other):
  return _same(self, other) or (not _is(other, "none") and py_refuse_instant())

fn py_instant____repr__(self): py_refuse_instant()
fn py_instant____format__(self, spec): py_refuse_instant()

inspect____name__ = "inspect"

fn inspect__iscoroutinefunction(obj): return py_is_coroutine_function(obj)

fn inspect__iscoroutine(object):
  return py_type(object).is_library and py_type_name(object) == "coroutine"

fn inspect__isawaitable(object): return py_is_awaitable(object)
fn inspect__isgenerator(object): return py_is(object, GENERATOR)
fn inspect__isasyncgen(object): return py_is(object, ASYNC_GENERATOR)
