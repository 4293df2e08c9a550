// Node's event loop. The machine's ready queue is the queue of promise jobs, and its timers are Node's.
//
// After the main script, and after each callback of a timer or an immediate, the callbacks of
// `process.nextTick` run first and then the promise jobs. Those that a promise job adds wait until no
// promise job is left.

LOOP = {shown = "the event loop", ticks = [], will_run_ticks = false, has_tick_task = false,
        immediates = [], has_check_task = false, has_run_timer = false, running_interval = none,
        referenced = 0, is_in_script = true, watcher = none}

fn begin_script():
  LOOP.will_run_ticks = true

// `last` is the value of the script's last statement. Where the runtime is not JavaScript's, a port
// would have its entry wait for that, as in `asyncio.run(main())`.
fn end_script(last):
  LOOP.is_in_script = false
  if LOOP.will_run_ticks: run_ticks()
  elif LOOP.watcher: request_tick_task()
  if is_promise(last) and not _on_event_loop(): await last

// A module's error reaches Node only after so many promise jobs of its loader.
fn fail_script(reason, turns):
  if not _on_event_loop(): throw reason
  while turns > 0:
    await yield_now()
    turns -= 1
  uncaught(reason)

// An error has left the script or a callback. Node ends at once; other runtimes see a failed task.
fn uncaught(reason):
  if LOOP.watcher and LOOP.watcher.on_uncaught(reason, "uncaughtException"): return
  _abort(reason)
  detach uncaught__error(reason)

async fn uncaught__error(reason):
  throw reason

fn run_guarded(function, this, arguments):
  try: ignored = call(function, this, arguments)
  catch reason: uncaught(reason)

fn run_callback(function, this, arguments):
  LOOP.will_run_ticks = true
  run_guarded(function, this, arguments)

fn run_ticks():
  LOOP.will_run_ticks = true
  while LOOP.ticks:
    batch = LOOP.ticks
    LOOP.ticks = []
    for function, arguments in batch: run_guarded(function, none, arguments)
  LOOP.will_run_ticks = false
  if LOOP.watcher: request_tick_task()

fn request_tick_task():
  if LOOP.has_tick_task: return
  LOOP.has_tick_task = true
  detach nextTick__queue()

async fn nextTick__queue():
  await _idle()
  LOOP.has_tick_task = false
  if LOOP.ticks: run_ticks()
  elif LOOP.watcher: LOOP.watcher.on_idle()

fn checked_callback(function):
  if is_kind(function, "function"): return function
  received = _is(function, "none") and "undefined" or (_is(function, "int") and f"type number ({function})")
  failure = type_error(received and "The \"callback\" argument must be of type function. Received " + received or none)
  failure.props["code"] = "ERR_INVALID_ARG_TYPE"
  define(failure, "toString", native(fn(): _refuse("the text of this TypeError"), "toString"), "hidden")
  throw failure

fn process__nextTick(function, arguments):
  LOOP.ticks.append([checked_callback(function), tail(arguments, 1)])
  if not LOOP.will_run_ticks: request_tick_task()

fn global__queueMicrotask(function):
  detach microtask__callback(checked_callback(function))

async fn microtask__callback(function):
  await yield_now()
  run_guarded(function, none, [])

// Timers. `LOOP.referenced` counts the timers and immediates that keep the process alive.

Timeout___methods = "refresh unref ref hasRef close @toPrimitive"

fn new_timer(kind, function, arguments, delay):
  prototype = INTRINSICS.get("Timeout") or new_prototype("Timeout", object_prototype(), _members("Timeout"))
  timer = {shown = kind, function = checked_callback(function), arguments = arguments, delay = delay,
           task = none, is_active = false, is_referenced = true, is_overtaken = false, is_cleared = false}
  handle = new_object("a timer", "opaque", prototype, timer)
  handle.lazy = timer_slot
  return handle

fn timer_slot(handle, key):
  if _is(key, "string") and key != "" and key[0] == "_": _refuse("`" + key + "` of a timer")
  return pending

fn set_state(timer, is_active, is_referenced):
  if timer.is_active and timer.is_referenced: LOOP.referenced -= 1
  timer.is_active, timer.is_referenced = is_active, is_referenced
  if is_active and is_referenced: LOOP.referenced += 1

fn disarm(timer):
  if timer.task: cancel timer.task
  timer.task = none

fn arm(handle):
  timer = handle.data
  fn timer__callback():
    fire(handle)
  disarm(timer)
  set_state(timer, true, timer.is_referenced)
  timer.task = after(timer.delay / 1000.0, timer__callback)
  running = LOOP.running_interval
  if running and running.delay == timer.delay: running.is_overtaken = true

// An interval's next turn counts from the start of its callback, but it takes its place among the
// timers of its delay only at the end.
fn fire(handle):
  timer = handle.data
  timer.task = none
  if LOOP.referenced == 0: return
  LOOP.has_run_timer = true
  if timer.shown == "interval":
    arm(handle)
    timer.is_overtaken = false
    LOOP.running_interval = timer
  run_callback(timer.function, handle, timer.arguments)
  LOOP.running_interval = none
  if not timer.task: set_state(timer, false, timer.is_referenced)
  elif timer.is_overtaken: arm(handle)
  run_ticks()

fn start_timer(kind, function, delay, arguments):
  delay = to_number(delay)
  if is_nan(delay) or delay < 1 or delay > 2147483647: delay = 1
  handle = new_timer(kind, function, arguments, int(delay))
  arm(handle)
  return handle

fn global__setTimeout(function, delay, arguments):
  return start_timer("timeout", function, delay, tail(arguments, 2))

fn global__setInterval(function, delay, arguments):
  return start_timer("interval", function, delay, tail(arguments, 2))

fn clear_timer(handle, kinds):
  if truthy(handle) and _is(handle, "int float string"): _refuse("clearing a timer by its number")
  if not is_kind(handle, "opaque") or handle.shown != "a timer": return
  timer = handle.data
  if timer.shown not in kinds: _refuse("clearing a timer with the function for another kind")
  disarm(timer)
  timer.is_cleared = true
  set_state(timer, false, timer.is_referenced)

fn global__clearTimeout(handle):
  clear_timer(handle, ["timeout", "interval"])

fn global__clearInterval(handle):
  clear_timer(handle, ["timeout", "interval"])

fn Timeout__unref(this):
  set_state(this.data, this.data.is_active, false)
  return this

fn Timeout__ref(this):
  set_state(this.data, this.data.is_active, true)
  return this

fn Timeout__hasRef(this):
  return this.data.is_referenced

fn Timeout__refresh(this):
  if this.data.shown == "immediate": throw type_error(none)
  if not this.data.is_cleared: arm(this)
  return this

// Immediates.

fn global__setImmediate(function, arguments):
  handle = new_timer("immediate", function, tail(arguments, 1), 0)
  set_state(handle.data, true, true)
  LOOP.immediates.append(handle)
  if not LOOP.has_check_task:
    LOOP.has_check_task = true
    detach setImmediate__queue()
  return handle

fn global__clearImmediate(handle):
  clear_timer(handle, ["immediate"])

// Each turn of the loop runs the timers that were due at its start, and then the immediates that were
// waiting when those had run. The main script comes before the first turn. A turn is slow if it
// has the first output, for which Node takes some milliseconds to open its stream.
async fn setImmediate__queue():
  await _after_timers("present")
  if not LOOP.has_run_timer: await _after_timers(CONSOLE.has_printed and "slow" or "quick")
  while true:
    had_printed = CONSOLE.has_printed
    batch = LOOP.immediates
    LOOP.immediates = []
    for handle in batch:
      if not handle.data.is_active or LOOP.referenced == 0: continue
      set_state(handle.data, false, false)
      run_callback(handle.data.function, handle, handle.data.arguments)
      run_ticks()
      await _after_timers("present")
    if not LOOP.immediates: break
    await _after_timers(CONSOLE.has_printed != had_printed and "slow" or "quick")
  LOOP.has_check_task = false
