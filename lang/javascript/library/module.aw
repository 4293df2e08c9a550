// Node's own modules. The reader turns `require("node:util")` into `module__util()`.

fn module__perf_hooks():
  return new_namespace("perf_hooks", _members("perf_hooks"))

perf_hooks__performance = global__performance

fn module__timers():
  return new_namespace("timers", _members("timers"))

timers__setTimeout = global__setTimeout
timers__setInterval = global__setInterval
timers__setImmediate = global__setImmediate
timers__clearTimeout = global__clearTimeout
timers__clearInterval = global__clearInterval
timers__clearImmediate = global__clearImmediate

fn timers__promises(owner):
  return module__timersPromises()

// `node:timers/promises`

fn module__timersPromises():
  return new_namespace("timers/promises", _members("timersPromises"))

fn timersPromises__setTimeout(delay, value, options):
  if delay != none and not _is(delay, "int float"): _refuse("a delay that is not a number")
  return timer_promise(fn(wake): global__setTimeout(wake, delay, []), value, options)

fn timersPromises__setImmediate(value, options):
  return timer_promise(fn(wake): global__setImmediate(wake, []), value, options)

fn timersPromises__scheduler(owner):
  return new_namespace("scheduler", _members("scheduler"))

fn scheduler__wait(delay, options):
  return timersPromises__setTimeout(delay, none, options)

fn scheduler__yield():
  return timersPromises__setImmediate(none, none)

// An async generator, with an item for each turn of the interval, however late it is asked for.
fn timersPromises__setInterval(delay, value, options):
  if options != none or not _is(delay, "int float"): _refuse("this use of the `setInterval` of promises")
  fn intervals(state):
    owed = 0
    wake = none
    fn on_turn():
      owed += 1
      if wake: wake()
    handle = global__setInterval(native(on_turn, ""), delay, [])
    try:
      while true:
        if owed == 0:
          wake, woken = promise()
          await woken
        owed -= 1
        yield await awaitable(value)
        if is_told_to_return(state): return
        sent_value(state)
    finally:
      global__clearInterval(handle)
  return new_async_generator(intervals, "setInterval")

fn timer_promise(start, value, options):
  signal = options and get(options, "signal")
  if signal != none and signal.data.is_aborted: return Promise__reject(abort_error(signal))
  settle, result = promise()
  resolve, reject = resolving_functions(fn(item): resolve_promise(settle, result, item),
                                        fn(reason): _reject(result, reason))
  handle = start(native(fn(): resolve.code(value), ""))
  if options and get(options, "ref") == false: Timeout__unref(handle)
  if signal == none: return result
  fn on_abort():
    if not handle.data.is_active: return
    clear_timer(handle, [handle.data.shown])
    reject.code(abort_error(signal))
  add_listener(signal, "abort", native(on_abort, ""), false)
  return after_cleanup(result)

// Node removes its listener in a `finally`, between two promises of its own.
fn after_cleanup(source):
  settle, inner = promise()
  subscribe(source, fn(value): settle(value), fn(reason): _reject(inner, reason))
  finished = Promise__finally(inner, native(fn(): none, ""))
  settle_outer, outer = promise()
  subscribe(finished, fn(value): settle_outer(value), fn(reason): _reject(outer, reason))
  return outer

fn abort_error(signal):
  failure = new_error("Error", "The operation was aborted")
  define(failure, "cause", signal.data.reason, "hidden")
  define(failure, "constructor", unknown_string("the class of an AbortError"), "hidden")
  failure.props["code"] = "ABORT_ERR"
  failure.props["name"] = "AbortError"
  failure.shown = "AbortError: The operation was aborted"
  return failure

// `node:util`

fn module__util():
  return new_namespace("util", _members("util"))

fn util__format(arguments):
  return format_values(arguments)

fn util__inspect(value, options, arguments):
  if len(arguments) > 2: _refuse("these options of `inspect`")
  return inspect(value, depth_option(options))

fn util__promisify(function):
  if _same(callable(function).code, global__setTimeout): return native(timersPromises__setTimeout, "setTimeout")
  if _same(function.code, global__setImmediate): return native(timersPromises__setImmediate, "setImmediate")
  fn promisified(this, arguments):
    fn start(resolve, reject):
      fn callback(failure, value):
        if truthy(failure): reject.code(failure)
        else: resolve.code(value)
      ignored = call(function, this, arguments + [native(callback, "")])
    return Promise___new(class_of(promise_prototype()), native(start, ""))
  return new_function(promisified, to_string(get(function, "name")), "method", true, 0, true, function.length)
