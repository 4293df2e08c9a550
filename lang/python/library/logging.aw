// `logging` with its basic configuration, and `traceback`. Standard error is no part of an outcome,
// so only a log that goes to standard output is written.

logging____name__ = "logging"
logging__DEBUG = 10
logging__INFO = 20
logging__WARNING = 30
logging__ERROR = 40
logging__CRITICAL = 50
PY_LEVEL_NAMES = {10: "DEBUG", 20: "INFO", 30: "WARNING", 40: "ERROR", 50: "CRITICAL"}

// `template` is none unless the log goes to standard output.
PY_LOG = {is_configured = false, template = none, loggers = {}}

LOGGER = py_class("logging", "Logger", _members("Logger"), OBJECT)

fn logging__basicConfig(rest, level = none, format_ = "%(levelname)s:%(name)s:%(message)s",
                        datefmt = none, force = false, stream = none):
  if rest or not py_is(stream or sys__stderr, STREAM):
    _refuse("logging to anything but standard output or error")
  if PY_LOG.is_configured and not py_truth(force): return
  PY_LOG.is_configured, PY_LOG.template = true, _same(stream, sys__stdout) and format_ or none
  if not _is(level, "none"): Logger__setLevel(logging__getLogger(), level)
  if PY_LOG.template and py_log_threshold("asyncio") <= logging__DEBUG:
    _refuse("a log that would have asyncio's own messages")

fn logging__getLogger(name = none):
  name = py_string_argument(name or "root")
  PY_LOG.loggers[name] = PY_LOG.loggers.get(name, {name = name, cls = LOGGER,
                                                   level = name == "root" and 30 or 0})
  return PY_LOG.loggers[name]

// A logger without a level takes its parent's.
fn py_log_threshold(name):
  return (logging__getLogger(name).level or
          name and py_log_threshold(str__rpartition(name, ".").items[0]) or 0)

// Whether making text of the value runs a method of the program, which might print.
fn py_has_own_text(value):
  if _is(value, "list") or py_is(value, TUPLE):
    for item in py_list(value):
      if py_has_own_text(item): return true
  type = py_type(value)
  return _is(py_lookup(type, "__str__"), "record") or _is(py_lookup(type, "__repr__"), "record")

fn py_log(logger, level, message, arguments, named):
  if level < py_log_threshold(logger.name): return
  if not PY_LOG.template and not py_has_own_text([message] + arguments): return
  text = py_str(message)
  if arguments: text = py_optional__percent_format(text, py_tuple(arguments))
  if not PY_LOG.template: return
  if named: _refuse("logging a traceback or extra fields to standard output")
  fields = {"message": text, "name": logger.name, "levelname": PY_LEVEL_NAMES[level],
            "levelno": level}
  try:
    _write(py_optional__percent_format(PY_LOG.template, py_dict(fields)) + "\n")
  catch:
    _refuse("this format of a log on standard output")

fn Logger__name(owner): return owner.name

fn Logger__setLevel(self, level):
  for number, name in PY_LEVEL_NAMES.items():
    if level == name: level = number
  self.level = py_index(level)

fn Logger__debug(self, msg, rest, keywords = none): py_log(self, 10, msg, rest, keywords)
fn Logger__info(self, msg, rest, keywords = none): py_log(self, 20, msg, rest, keywords)
fn Logger__warning(self, msg, rest, keywords = none): py_log(self, 30, msg, rest, keywords)
fn Logger__error(self, msg, rest, keywords = none): py_log(self, 40, msg, rest, keywords)

fn Logger__exception(self, msg, rest, keywords = none):
  py_log(self, 40, msg, rest, {"exc_info": true})

fn Logger__critical(self, msg, rest, keywords = none): py_log(self, 50, msg, rest, keywords)

// The module's own functions configure the log, if nothing has yet.
fn py_root_logger():
  PY_LOG.is_configured = true
  return logging__getLogger()

fn logging__debug(msg, rest, keywords = none): Logger__debug(py_root_logger(), msg, rest, keywords)
fn logging__info(msg, rest, keywords = none): Logger__info(py_root_logger(), msg, rest, keywords)

fn logging__warning(msg, rest, keywords = none):
  Logger__warning(py_root_logger(), msg, rest, keywords)

fn logging__error(msg, rest, keywords = none): Logger__error(py_root_logger(), msg, rest, keywords)

fn logging__exception(msg, rest, keywords = none):
  Logger__exception(py_root_logger(), msg, rest, keywords)

fn logging__critical(msg, rest, keywords = none):
  Logger__critical(py_root_logger(), msg, rest, keywords)

traceback____name__ = "traceback"

fn traceback__print_exc(): pass
fn traceback__print_exception(exception): pass
