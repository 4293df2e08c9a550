// AbortController and AbortSignal, and the EventEmitter of `node:events`.

AbortController___statics = ""
AbortController___methods = "signal abort @toStringTag"
AbortSignal___statics = "abort timeout any"
AbortSignal___methods = ("aborted reason throwIfAborted onabort addEventListener removeEventListener " +
  "dispatchEvent @toStringTag")
DOMException___methods = "code @toStringTag"

fn global__AbortController(owner):
  return class_of(new_prototype("AbortController", object_prototype(), _members("AbortController")))

fn signal_prototype():
  if "AbortSignal" in INTRINSICS: return INTRINSICS["AbortSignal"]
  prototype = new_prototype("AbortSignal", object_prototype(), _members("AbortSignal"))
  accessor = {"get": native(fn(this): this.data.handler, ""), "set": native(set_handler, "")}
  define(prototype, "onabort", accessor, "hidden")
  return prototype

fn global__AbortSignal(owner):
  return class_of(signal_prototype())

fn exception_prototype():
  return new_prototype("DOMException", error_prototype("Error"), _members("DOMException"))

fn global__DOMException(owner):
  return class_of(exception_prototype())

fn new_exception(name, message):
  exception = finish_error(new_object(name, "error", exception_prototype(), name), message)
  define(exception, "name", name, "hidden")
  return exception

fn DOMException___new(this, message, name):
  refuse_subclass(this, exception_prototype())
  if is_object(name): _refuse("the options of `DOMException`")
  return new_exception(name == none and "Error" or to_string(name), message != none and to_string(message) or "")

fn DOMException__code(owner):
  return {"AbortError": 20, "TimeoutError": 23}.get(owner.data) or _refuse("the code of this DOMException")

fn new_signal():
  state = {shown = "signal", is_aborted = false, reason = none, listeners = [], handler = NULL,
           has_handler = false, dependents = [], sources = []}
  return new_object("an AbortSignal", "opaque", signal_prototype(), state)

fn AbortController___new(this):
  return instantiate(this, "opaque", new_signal())

fn AbortController__signal(owner):
  return owner.data

fn AbortController__abort(this, reason):
  abort_signal(this.data, reason)

// All the signals that depend on it are aborted before any listener is called.
fn abort_signal(signal, reason):
  if signal.data.is_aborted: return
  if reason == none: reason = new_exception("AbortError", "This operation was aborted")
  aborted = []
  for target in [signal] + signal.data.dependents:
    if target.data.is_aborted: continue
    target.data.is_aborted, target.data.reason = true, reason
    aborted.append(target)
  for target in aborted: dispatch_abort(target)

// The error of a listener is thrown again in a tick of its own.
fn dispatch_abort(signal):
  event_object = new_object("an Event", "opaque", object_prototype(), none)
  event_object.lazy = member_slots("Event.", none, {})
  event_object.props = {"type": "abort", "target": signal, "currentTarget": signal}
  for entry in tail(signal.data.listeners, 0):
    if entry.is_removed: continue
    entry.is_removed = entry.is_once
    try: ignored = call(entry.listener, signal, [event_object])
    catch reason: throw_in_tick(reason)

fn throw_in_tick(reason):
  process__nextTick(native(fn(): rethrow(reason), ""), [])

fn add_listener(signal, name, listener, is_once):
  if name != "abort": return
  for entry in signal.data.listeners:
    if _same(entry.listener, listener) and not entry.is_removed: return
  signal.data.listeners.append({listener = listener, is_once = is_once, is_removed = false})

fn set_handler(this, handler):
  state = this.data
  state.handler = is_kind(handler, "function") and handler or NULL
  fn forward(event_object):
    if not _same(state.handler, NULL): return call(state.handler, this, [event_object])
  if not state.has_handler: add_listener(this, "abort", native(forward, ""), false)
  state.has_handler = true

fn AbortSignal__addEventListener(this, name, listener, options):
  if not is_kind(listener, "function") or (is_object(options) and get(options, "signal") != none):
    _refuse("this use of `addEventListener`")
  add_listener(this, to_string(name), listener, is_object(options) and truthy(get(options, "once")))

fn AbortSignal__removeEventListener(this, name, listener):
  for entry in this.data.listeners:
    if name == "abort" and _same(entry.listener, listener): entry.is_removed = true

fn AbortSignal__aborted(owner):
  return owner.data.is_aborted

fn AbortSignal__reason(owner):
  return owner.data.reason

fn AbortSignal__throwIfAborted(this):
  if this.data.is_aborted: throw this.data.reason

fn AbortSignal__abort(reason):
  signal = new_signal()
  abort_signal(signal, reason)
  return signal

fn AbortSignal__timeout(delay):
  if not _is(delay, "int") or delay < 0: _refuse("this delay of `AbortSignal.timeout`")
  signal = new_signal()
  expire = fn(): abort_signal(signal, new_exception("TimeoutError", "The operation was aborted due to timeout"))
  Timeout__unref(global__setTimeout(native(expire, ""), delay, []))
  return signal

fn AbortSignal__any(signals):
  signals = list_of(signals, none)
  for source in signals:
    if source.data.is_aborted: return AbortSignal__abort(source.data.reason)
  signal = new_signal()
  for source in signals: signal.data.sources += source.data.sources or [source]
  for source in signal.data.sources: source.data.dependents.append(signal)
  return signal

// EventEmitter. Its listeners are kept apart from the object, by the name of their event.

EventEmitter___statics = none
EventEmitter___methods = ("_events _eventsCount _maxListeners setMaxListeners getMaxListeners emit " +
  "addListener on prependListener once prependOnceListener removeListener off removeAllListeners listeners " +
  "rawListeners listenerCount eventNames")

fn module__events():
  if "EventEmitter" not in INTRINSICS:
    class = class_of(new_prototype("EventEmitter", object_prototype(), _members("EventEmitter")))
    class.props["EventEmitter"] = class
    class.props["once"] = native(next_event, "once")
  return class_of(INTRINSICS["EventEmitter"])

fn EventEmitter___new(this, options):
  if options != none: _refuse("the options of `EventEmitter`")
  return instantiate(this, "opaque", {})

fn subscribe_to(emitter, name, listener, is_once, is_first):
  name = to_key(name)
  if name in ["newListener", "removeListener"]: _refuse("the event `" + name + "`")
  if not is_kind(listener, "function"): _refuse("a listener that is not a function")
  entries = [{listener = listener, is_once = is_once, is_removed = false}]
  others = emitter.data.get(name, [])
  emitter.data[name] = is_first and entries + others or others + entries
  return emitter

fn EventEmitter__on(this, name, listener):
  return subscribe_to(this, name, listener, false, false)

fn EventEmitter__once(this, name, listener):
  return subscribe_to(this, name, listener, true, false)

fn EventEmitter__prependListener(this, name, listener):
  return subscribe_to(this, name, listener, false, true)

// Removes the last entry that passes the test.
fn remove_entry(emitter, name, test):
  entries = tail(emitter.data.get(name, []), 0)
  for index in indices(len(entries), true):
    if not test(entries[index]): continue
    entries.pop(index)
    if entries: emitter.data[name] = entries
    else: emitter.data.pop(name)
    break
  return emitter

fn EventEmitter__off(this, name, listener):
  return remove_entry(this, to_key(name), fn(entry): _same(entry.listener, listener))

EventEmitter__addListener = EventEmitter__on
EventEmitter__removeListener = EventEmitter__off

fn EventEmitter__removeAllListeners(this, name, arguments):
  if arguments: this.data.pop(to_key(name), none)
  else: this.data = {}
  return this

fn EventEmitter__emit(this, name, first, arguments):
  name = to_key(name)
  entries = this.data.get(name, [])
  if name == "error" and not entries: throw is_kind(first, "error") and first or new_error("Error", none)
  for entry in entries:
    if entry.is_removed: continue
    entry.is_removed = entry.is_once
    if entry.is_once: remove_entry(this, name, fn(other): _same(other, entry))
    ignored = call(entry.listener, this, tail(arguments, 1))
  return len(entries) > 0

fn EventEmitter__listenerCount(this, name):
  return len(this.data.get(to_key(name), []))

fn EventEmitter__eventNames(this):
  return this.data.keys()

// The limit decides only a warning, on standard error.
fn EventEmitter__setMaxListeners(this):
  return this

// `events.once`, which is an async function that returns a promise.
async fn events__once(emitter, name):
  settle, result = promise()
  fn on_event(arguments):
    EventEmitter__off(emitter, "error", on_failure)
    settle(arguments)
  fn on_error(reason):
    EventEmitter__off(emitter, name, on_success)
    _reject(result, reason)
  on_success, on_failure = native(on_event, ""), native(on_error, "")
  EventEmitter__once(emitter, name, on_success)
  if name != "error": EventEmitter__once(emitter, "error", on_failure)
  return result

fn next_event(emitter, name, options):
  if options != none: _refuse("the options of `events.once`")
  return events__once(emitter, name)
