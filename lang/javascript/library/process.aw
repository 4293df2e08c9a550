// `process`

fn global__process(owner):
  return module__process()

fn module__process():
  if "process" in INTRINSICS: return INTRINSICS["process"]
  members = _members("process")
  process = new_namespace("process", members)
  if "exitCode" in members: define(process, "exitCode", members["exitCode"](), "hidden")
  return process

// Its accessor.
fn process__exitCode():
  fn set_code(code):
    if not _is(code, "int none"): _refuse("an exit code that is not a number")
    watch_process().exit_code = code
  return {"get": native(fn(): LOOP.watcher and LOOP.watcher.exit_code, ""), "set": native(set_code, "")}

fn exit_code():
  return LOOP.watcher and LOOP.watcher.exit_code or 0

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
  code = to_integer(code == none and exit_code() or code)
  if LOOP.watcher:
    LOOP.watcher.exit_code = code
    LOOP.watcher.on_exit(code)
    code = exit_code()
  if code % 256 == 0: _exit()
  _abort(f"exit code {code}")
  _refuse("an exit code other than 0 on this runtime")

// The events of the process. Once it has a listener, the loop reports to a `watcher`.

fn process__on(this, name, listener):
  return listen_to_process(this, name, listener, false)

fn process__once(this, name, listener):
  return listen_to_process(this, name, listener, true)

fn watch_process():
  if not _on_event_loop(): _refuse("`process.on` or `process.exitCode` on this runtime")
  if LOOP.watcher: return LOOP.watcher
  LOOP.watcher = {shown = "process", listeners = {}, exit_code = none, is_exiting = false, has_drained = false,
                  on_uncaught = report_uncaught, on_idle = report_idle, on_exit = report_exit}
  if not LOOP.will_run_ticks: request_tick_task()
  return LOOP.watcher

fn listen_to_process(process, name, listener, is_once):
  if name not in ["unhandledRejection", "uncaughtException", "exit", "beforeExit"]:
    _refuse("the event `" + to_string(name) + "` of `process`")
  listeners = watch_process().listeners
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
  try: emit_on_process("exit", [code])
  catch: _refuse("an error in a listener for `exit`")

// No promise job and no tick is left.
fn report_idle():
  rejections = _take_unhandled()
  for reason, rejected in rejections: report_rejection(reason, rejected)
  if rejections: return request_tick_task()
  if LOOP.referenced > 0 or LOOP.is_in_script:
    LOOP.watcher.has_drained = false
  elif not LOOP.watcher.has_drained:
    LOOP.watcher.has_drained = true
    run_callback(native(fn(): emit_on_process("beforeExit", [exit_code()]), ""), none, [])
    run_ticks()
  else:
    report_exit(exit_code())
    if _has_ready_task(): _refuse("promise jobs in a listener for `exit`")
    process__exit(none)

fn report_rejection(reason, rejected):
  try:
    if emit_on_process("unhandledRejection", [reason, rejected]): return
  catch failure:
    return uncaught(failure)
  if not is_kind(reason, "error"): reason = new_error("Error", none)
  if not report_uncaught(reason, "unhandledRejection"): _abort(reason)
