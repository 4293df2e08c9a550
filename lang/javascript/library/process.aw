// `process`, and the built-in modules. The reader turns `require("node:util")` into `module__util()`.

fn global__process(owner):
  return module__process()

fn module__process():
  return new_namespace("process", _members("process"))

fn process__stdout(owner):
  return new_namespace("process.stdout", _members("stdout"))

fn process__stderr(owner):
  return new_namespace("process.stderr", _members("stderr"))

fn stdout__write(text, arguments):
  if not _is(known(text), "string") or len(arguments) > 1: _refuse("this use of `process.stdout.write`")
  write_output(text)
  return true

fn stderr__write(text, arguments):
  if type_of(text) != "string" or len(arguments) > 1: _refuse("this use of `process.stderr.write`")
  return true

fn process__exit(code):
  code = to_integer(code)
  if LOOP.watcher: LOOP.watcher.on_exit(code)
  if code != 0: uncaught_exit(code)
  _exit()

fn uncaught_exit(code):
  _abort(f"exit code {code}")
  _refuse("an exit code other than 0 on this runtime")

// The events of the process. Once it has a listener, the loop reports to a `watcher`.

fn process__on(this, name, listener):
  return listen_to_process(this, name, listener, false)

fn process__once(this, name, listener):
  return listen_to_process(this, name, listener, true)

fn listen_to_process(process, name, listener, is_once):
  if name not in ["unhandledRejection", "uncaughtException", "exit", "beforeExit"]:
    _refuse("the event `" + to_string(name) + "` of `process`")
  if not _on_event_loop(): _refuse("`process.on` on this runtime")
  if not LOOP.watcher:
    LOOP.watcher = {shown = "process", listeners = {}, is_exiting = false, has_drained = false,
                    on_uncaught = report_uncaught, on_idle = report_idle, on_exit = report_exit}
    if not LOOP.will_run_ticks: request_tick_task()
  listeners = LOOP.watcher.listeners
  listeners[name] = listeners.get(name, []) + [[callable(listener), is_once]]
  return process

fn emit_on_process(name, arguments):
  listeners = LOOP.watcher.listeners.get(name, [])
  kept = []
  for listener in listeners:
    if not listener[1]: kept.append(listener)
  LOOP.watcher.listeners[name] = kept
  for listener in listeners: ignored = call(listener[0], module__process(), arguments)
  return len(listeners) > 0

// Whether a listener has dealt with the error.
fn report_uncaught(reason, origin):
  if LOOP.watcher.is_exiting: return false
  if not LOOP.watcher.listeners.get("uncaughtException"):
    report_exit(1)
    return false
  try: emit_on_process("uncaughtException", [reason, origin])
  catch failure: _abort(failure)
  is_in_script = LOOP.is_in_script and LOOP.will_run_ticks
  if (LOOP.ticks or _has_ready_task()) and not is_in_script:
    _refuse("going on after an uncaught error while callbacks are ready")
  return true

fn report_exit(code):
  if LOOP.watcher.is_exiting: return
  LOOP.watcher.is_exiting = true
  emit_on_process("exit", [code])

// No promise job and no tick is left.
fn report_idle():
  rejections = _take_unhandled()
  for reason, rejected in rejections: report_rejection(reason, rejected)
  if rejections: return request_tick_task()
  if LOOP.referenced > 0 or LOOP.is_in_script:
    LOOP.watcher.has_drained = false
  elif not LOOP.watcher.has_drained:
    LOOP.watcher.has_drained = true
    run_callback(native(fn(): emit_on_process("beforeExit", [0]), ""), none, [])
    run_ticks()
  else:
    run_guarded(native(fn(): report_exit(0), ""), none, [])
    if _has_ready_task(): _refuse("promise jobs in a listener for `exit`")
    _exit()

fn report_rejection(reason, rejected):
  try:
    if emit_on_process("unhandledRejection", [reason, rejected]): return
  catch failure:
    return uncaught(failure)
  if not is_kind(reason, "error"): reason = new_error("Error", none)
  if not report_uncaught(reason, "unhandledRejection"): _abort(reason)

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
