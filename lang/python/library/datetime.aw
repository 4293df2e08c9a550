// `datetime`, for measuring how long something takes. A date itself cannot be printed.

datetime____name__ = "datetime"
datetime__datetime = py_class("datetime", "datetime", _members("py_datetime"), OBJECT)
datetime__timedelta = py_class("datetime", "timedelta", _members("timedelta"), OBJECT)

fn py_datetime__now(cls): return {instant = py_instant(now(), "datetime"), cls = cls}
fn py_datetime____repr__(self): py_refuse_instant()
fn py_datetime____format__(self, spec): py_refuse_instant()
fn py_datetime____eq__(self, other): return py_instant____eq__(self, other)
fn py_datetime____lt__(self, other): return py_instant____lt__(self.instant, other.instant)
fn py_datetime____le__(self, other): return py_instant____le__(self.instant, other.instant)

fn py_datetime____add__(self, other):
  return {instant = py_instant____add__(self.instant, timedelta__total_seconds(other)),
          cls = self.cls}

fn py_datetime____sub__(self, other):
  if py_is(other, datetime__timedelta):
    return py_datetime____add__(self, py_timedelta(-other.microseconds))
  return py_timedelta(py_instant_gap(self.instant, other.instant) * 1e6)

PY_DAY = 86400000000

fn py_timedelta(microseconds):
  return {microseconds = builtins__round(microseconds), cls = datetime__timedelta}

fn timedelta____new__(cls, days = 0, seconds = 0, microseconds = 0, milliseconds = 0, minutes = 0,
                      hours = 0):
  return py_timedelta((((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000000 +
                      milliseconds * 1000 + microseconds)

fn timedelta__total_seconds(self): return self.microseconds / 1e6
fn timedelta__days(owner): return py_floor_divide(owner.microseconds, PY_DAY)
fn timedelta__seconds(owner): return py_remainder(owner.microseconds, PY_DAY) / 1000000
fn timedelta____bool__(self): return self.microseconds != 0

fn timedelta____eq__(self, other):
  return py_is(other, self.cls) and self.microseconds == other.microseconds

fn timedelta____lt__(self, other): return self.microseconds < other.microseconds
fn timedelta____le__(self, other): return self.microseconds <= other.microseconds

fn timedelta____str__(self):
  days, seconds = timedelta__days(self), timedelta__seconds(self)
  fraction = py_remainder(self.microseconds, 1000000)
  text = (f"{seconds / 3600}:{seconds / 60 % 60:02}:{seconds % 60:02}" +
          (fraction and f".{fraction:06}" or ""))
  return days and days + (days * days == 1 and " day, " or " days, ") + text or text
