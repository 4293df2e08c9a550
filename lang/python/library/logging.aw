// `logging` and `traceback`, as far as they write only to standard error, which is no part of an outcome.

logging____name__ = "logging"
logging__DEBUG = 10
logging__INFO = 20
logging__WARNING = 30
logging__ERROR = 40
logging__CRITICAL = 50

fn logging__basicConfig(rest, level = none, format_ = none, datefmt = none, style = "%", force = false, stream = none):
  if rest or not (_is(stream, "none") or _same(stream, sys__stderr)): _refuse("logging to anything but standard error")

fn py_log(rest, keywords): pass

logging__debug = py_log
logging__info = py_log
logging__warning = py_log
logging__error = py_log
logging__exception = py_log
logging__critical = py_log

LOGGER = py_class("logging", "Logger", _members("Logger"), OBJECT)
PY_LOGGERS = {}

fn logging__getLogger(name = none):
  name = py_string_argument(name or "root")
  PY_LOGGERS[name] = PY_LOGGERS.get(name, {name = name, cls = LOGGER})
  return PY_LOGGERS[name]

fn Logger__name(owner): return owner.name
fn Logger__setLevel(self, level): pass

Logger__debug = py_log
Logger__info = py_log
Logger__warning = py_log
Logger__error = py_log
Logger__exception = py_log
Logger__critical = py_log

traceback____name__ = "traceback"

fn traceback__print_exc(): pass
fn traceback__print_exception(exception): pass
