// Built-in objects. Each is made when it is first used, and so is each of its properties.
//
// The definition `Owner__member` gives a property: a global is its value, a function whose parameter
// is named `owner` is its getter, and any other function is a method. `Owner___methods` and
// `Owner___statics` list all that Node has on the prototype and on the class, with `@` before the name
// of a symbol. So one that is listed but not defined is refused, and one that is not listed is undefined.
// `Owner___call` and `Owner___new` are the class itself, when called and after `new`.
// `Owner___guard` may wrap each static method.

INTRINSICS = {}

fn is_listed(names, name):
  return _find(" " + names + " ", " " + name + " ", 0) >= 0 and " " not in name

// The `lazy` of an object with these members. With `names` none, any other is refused.
fn member_slots(prefix, names, members):
  fn slot(object, key):
    if _is(key, "record") and (key.kind != "symbol" or not _is(key.data, "string")): return pending
    name = _is(key, "string") and key or (_is(key, "record") and key.data or "")
    if names != none and not is_listed(names, _is(key, "record") and "@" + name or name): return pending
    member = members.get(name, pending)
    if _same(member, pending) or name[0] == "_":
      if names == none and (key == "then" or _is(key, "record")): return pending
      _refuse("`" + prefix + key_text(key) + "`")
    if not _is(member, "function"): return define(object, key, member, "hidden readonly")
    if _signature(member)[1] != ["owner"]:
      return define(object, key, native(member, _is(key, "string") and key or f"[Symbol.{name}]"), "hidden")
    if object.kind != "builtin": return define(object, key, member(object), "hidden")
    return define(object, key, {"get": native(fn(this): member(this), name), "set": none}, "hidden")
  return slot

fn new_prototype(name, parent, members):
  if name in INTRINSICS: return INTRINSICS[name]
  prototype = new_object(name, "builtin", parent, members)
  methods = member_slots(name + ".prototype.", members["_methods"], members)
  prototype.lazy = fn(object, key): key == "constructor" and new_builtin_class(object) or methods(object, key)
  INTRINSICS[name] = prototype
  return prototype

fn class_of(prototype):
  return own_slot(prototype, "constructor")

fn new_builtin_class(prototype):
  name, members = prototype.shown, prototype.data
  fn refuse_use():
    _refuse("this use of `" + name + "`")
  statics = member_slots(name + ".", members.get("_statics"), members)
  fn slot(object, key):
    if key == "name" or key == "length": return function_slot(object, key)
    member = statics(object, key)
    if "_guard" not in members or _same(member, pending): return member
    return define(object, key, members["_guard"](object, member), "hidden")
  class = native(members.get("_call", refuse_use), name)
  class.flavor = "class"
  class.data = native(members.get("_new", refuse_use), name)
  class.lazy = slot
  if prototype.proto and prototype.proto.shown == "Error": class.proto = class_of(prototype.proto)
  define(class, "prototype", prototype, "hidden readonly fixed")
  return define(prototype, "constructor", class, "hidden")

// An object such as `Math` or a module, which can be used but not printed.
fn new_namespace(name, members):
  if name in INTRINSICS: return INTRINSICS[name]
  object = new_object("`" + name + "`", "opaque", object_prototype(), none)
  object.lazy = member_slots(name + ".", members.get("_names"), members)
  INTRINSICS[name] = object
  return object

// For a class whose instances the machine holds in its own way.
fn refuse_subclass(target, prototype):
  if not _same(target, class_of(prototype)): _refuse("a subclass of `" + prototype.shown + "`")

// The `data` of an instance of a built-in class.
fn data_of(this, kind):
  if not is_kind(this, kind): throw type_error(none)
  return this.data

// The global object.

global___names = ("Object Function Array Number parseFloat parseInt Infinity NaN undefined Boolean " +
  "String Symbol Date Promise RegExp Error AggregateError EvalError RangeError ReferenceError " +
  "SyntaxError TypeError URIError globalThis JSON Math Intl ArrayBuffer Atomics Uint8Array Int8Array " +
  "Uint16Array Int16Array Uint32Array Int32Array BigUint64Array BigInt64Array Uint8ClampedArray " +
  "Float32Array Float64Array Float16Array DataView Map BigInt Set Iterator WeakMap WeakSet Proxy " +
  "Reflect FinalizationRegistry WeakRef decodeURI decodeURIComponent encodeURI encodeURIComponent " +
  "escape unescape eval isFinite isNaN console SuppressedError DisposableStack AsyncDisposableStack " +
  "SharedArrayBuffer WebAssembly process global Buffer clearImmediate setImmediate URL URLSearchParams " +
  "DOMException QuotaExceededError AbortController AbortSignal Event EventTarget CustomEvent " +
  "TextEncoder TextDecoder TransformStream TransformStreamDefaultController WritableStream " +
  "WritableStreamDefaultController WritableStreamDefaultWriter ReadableStream " +
  "ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest " +
  "ReadableByteStreamController ReadableStreamDefaultController ByteLengthQueuingStrategy " +
  "CountQueuingStrategy TextEncoderStream TextDecoderStream CompressionStream DecompressionStream " +
  "clearInterval clearTimeout setInterval setTimeout queueMicrotask structuredClone atob btoa " +
  "BroadcastChannel MessageChannel MessagePort Blob File Performance PerformanceEntry PerformanceMark " +
  "PerformanceMeasure PerformanceObserver PerformanceObserverEntryList PerformanceResourceTiming " +
  "performance URLPattern fetch FormData Headers Request Response MessageEvent CloseEvent ErrorEvent " +
  "WebSocket crypto Crypto CryptoKey SubtleCrypto Navigator navigator Storage localStorage " +
  "sessionStorage Temporal @toStringTag")

fn global_object():
  if "globalThis" not in INTRINSICS:
    members = _members("global")
    new_namespace("globalThis", members).lazy = member_slots("", members["_names"], members)
  return INTRINSICS["globalThis"]

fn global__globalThis(owner):
  return owner

fn global__global(owner):
  return owner

fn get_global(name):
  object = global_object()
  if not owner_of(object, name): throw new_error("ReferenceError", name + " is not defined")
  return lookup(object, name, object)

fn set_global(name, value, is_strict):
  if is_strict: get_global(name)
  return set(global_object(), name, value, is_strict)

fn type_of_global(name):
  return type_of(get(global_object(), name))

// CommonJS's `module`, whose exports nobody reads.

commonjs___names = "id path exports filename loaded children paths parent require"

fn module_object():
  if "module" not in INTRINSICS: new_namespace("module", _members("commonjs")).props["exports"] = exports_object()
  return INTRINSICS["module"]

// `require`, other than in a call with a literal.
fn require_object():
  if "require" not in INTRINSICS:
    function = native(fn(): _refuse("this use of `require`"), "require")
    function.lazy = member_slots("require.", none, {})
    function.props["main"] = module_object()
    INTRINSICS["require"] = function
  return INTRINSICS["require"]

fn exports_object():
  if "exports" not in INTRINSICS: INTRINSICS["exports"] = object_with({})
  return INTRINSICS["exports"]

fn import_member(module, name):
  if name == "default": return module
  if not has_own(module, name): _refuse("importing `" + name + "`")
  return get(module, name)
