// Numbers, booleans, BigInt and Math.

Number___statics = ("isFinite isInteger isNaN isSafeInteger parseFloat parseInt MAX_VALUE MIN_VALUE NaN " +
  "NEGATIVE_INFINITY POSITIVE_INFINITY MAX_SAFE_INTEGER MIN_SAFE_INTEGER EPSILON")
Number___methods = "toExponential toFixed toPrecision toString valueOf toLocaleString"
Number__MAX_SAFE_INTEGER = 9007199254740991
Number__MIN_SAFE_INTEGER = -9007199254740991
Number__MAX_VALUE = 1.7976931348623157e308
Number__MIN_VALUE = _number("5e-324", false)
Number__EPSILON = 2.220446049250313e-16
Number__NaN = NAN
Number__POSITIVE_INFINITY = INFINITY
Number__NEGATIVE_INFINITY = -INFINITY
global__NaN = NAN
global__Infinity = INFINITY

fn number_prototype():
  return INTRINSICS.get("Number") or new_prototype("Number", object_prototype(), _members("Number"))

fn global__Number(owner):
  return class_of(number_prototype())

// A float as a number: an int, if it can be.
fn as_number(real):
  return _operate(real, "*", 1)

fn Number___call(value, arguments):
  if not arguments: return 0
  value = to_numeric(value)
  if is_kind(value, "bigint"): return as_number(value.data)
  return value

fn Number__isNaN(value):
  return is_nan(value)

fn Number__isFinite(value):
  return _is(known(value), "int float") and is_finite(value)

fn Number__isInteger(value):
  return Number__isFinite(value) and _math("floor", value) == value

fn Number__isSafeInteger(value):
  return Number__isInteger(value) and _math("fabs", value) < 9007199254740992

fn Number__parseFloat(value):
  return global__parseFloat(value)

fn Number__parseInt(value, radix):
  return global__parseInt(value, radix)

fn global__isNaN(value):
  return is_nan(to_number(value))

fn global__isFinite(value):
  return is_finite(to_number(value))

fn global__parseFloat(value):
  return _number(to_string(value), true)

fn global__parseInt(value, radix):
  text = _case(String__trimStart(to_string(value)), "lower")
  sign = text != "" and text[0] == "-" and -1 or 1
  if text != "" and text[0] in "+-": text = tail(text, 1)
  radix = _operate(to_number(radix), "|", 0)
  if radix in [0, 16] and _find(text, "0x", 0) == 0: radix, text = 16, tail(text, 2)
  radix = radix or 10
  total = none
  for character in text:
    digit = _find("0123456789abcdefghijklmnopqrstuvwxyz", character, 0)
    if digit < 0 or digit >= radix: break
    total = (total or 0) * radix + digit
  if total == none or radix < 2 or radix > 36: return NAN
  return _operate(total, "*", sign)

fn Number__valueOf(this):
  if not _is(known(this), "int float"): throw type_error(none)
  return this

fn integer_in_radix(integer, radix):
  if radix < 2 or radix > 36: throw range_error(none)
  if integer < 0: return "-" + integer_in_radix(-integer, radix)
  digit = "0123456789abcdefghijklmnopqrstuvwxyz"[integer % radix]
  return integer >= radix and integer_in_radix(integer / radix, radix) + digit or digit

fn Number__toString(this, radix):
  if radix == none or radix == 10: return to_string(Number__valueOf(this))
  if not _is(Number__valueOf(this), "int"): _refuse("a fraction in a radix other than 10")
  return integer_in_radix(this, to_integer(radix))

// C rounds an exact tie to the even digit, and JavaScript upwards; the next float up rounds alike in both.
fn rounded_text(size, precision, style):
  exact = _printf(size * 1.0, precision + 40, style)
  digits = split_at(exact, "e")[0]
  is_tie = tail(digits, len(digits) - 40) == "5" + repeated("0", 39)
  return _printf(is_tie and size * 1.0000000000000002 or size * 1.0, precision, style)

fn to_fixed(number, decimals):
  if not is_finite(number) or _math("fabs", number) >= 1e21: return to_string(number)
  return (number < 0 and "-" or "") + rounded_text(_math("fabs", number), decimals, "f")

fn Number__toFixed(this, decimals):
  decimals = to_integer(decimals)
  if decimals < 0 or decimals > 100: throw range_error("toFixed() digits argument must be between 0 and 100")
  if decimals > 15: _refuse("`toFixed` with over 15 digits")
  return to_fixed(Number__valueOf(this), decimals)

// [the digits, the exponent]
fn significant_digits(number, count):
  if count < 1 or count > 15: _refuse("this number of significant digits")
  mantissa, exponent = split_at(rounded_text(_math("fabs", number), count - 1, "e"), "e")
  return [mantissa[0] + tail(mantissa, 2), _number(exponent, false)]

fn Number__toPrecision(this, count):
  if count == none or not is_finite(Number__valueOf(this)): return to_string(this)
  count = to_integer(count)
  digits, exponent = significant_digits(this, count)
  if exponent < -6 or exponent >= count: text = exponential(digits, exponent)
  elif exponent < 0: text = "0." + repeated("0", -exponent - 1) + digits
  elif exponent == count - 1: text = digits
  else: text = _slice(digits, 0, exponent + 1) + "." + tail(digits, exponent + 1)
  return (this < 0 and "-" or "") + text

fn Number__toExponential(this, decimals):
  if decimals == none or not is_finite(Number__valueOf(this)): _refuse("this use of `toExponential`")
  digits, exponent = significant_digits(this, to_integer(decimals) + 1)
  return (this < 0 and "-" or "") + exponential(digits, exponent)

Boolean___statics = ""
Boolean___methods = "toString valueOf"

fn boolean_prototype():
  return INTRINSICS.get("Boolean") or new_prototype("Boolean", object_prototype(), _members("Boolean"))

fn global__Boolean(owner):
  return class_of(boolean_prototype())

fn Boolean___call(value):
  return truthy(value)

fn Boolean__valueOf(this):
  if not _is(this, "bool"): throw type_error(none)
  return this

fn Boolean__toString(this):
  return str(Boolean__valueOf(this))

BigInt___statics = "asUintN asIntN"
BigInt___methods = "toLocaleString toString valueOf @toStringTag"

fn bigint_prototype():
  return INTRINSICS.get("BigInt") or new_prototype("BigInt", object_prototype(), _members("BigInt"))

fn global__BigInt(owner):
  return class_of(bigint_prototype())

fn BigInt___call(value):
  if is_kind(value, "bigint"): return value
  if _is(value, "string") and str(_number(value, false)) != value: _refuse("reading this string as a BigInt")
  if not _is(known(value), "bool int float string"): _refuse("this argument of `BigInt`")
  number = to_number(value)
  if not Number__isInteger(number):
    throw range_error(f"The number {to_string(number)} cannot be converted to a BigInt because it is not an integer")
  return new_bigint(int(number))

fn BigInt__toString(this, radix):
  return integer_in_radix(data_of(this, "bigint"), radix == none and 10 or to_integer(radix))

// Math. Functions such as `sin` are left out: V8's differ from the C library's in the last digit.

Math___names = ("abs acos acosh asin asinh atan atanh atan2 ceil cbrt expm1 clz32 cos cosh exp floor " +
  "f16round fround hypot imul log log1p log2 log10 max min pow random round sign sin sinh sqrt tan tanh " +
  "trunc sumPrecise E LN10 LN2 LOG10E LOG2E PI SQRT1_2 SQRT2 @toStringTag")
Math__PI = 3.141592653589793
Math__E = 2.718281828459045
Math__SQRT2 = 1.4142135623730951
Math__LN2 = 0.6931471805599453
Math__LN10 = 2.302585092994046

fn global__Math(owner):
  return new_namespace("Math", _members("Math"))

fn apply_math(name, value):
  return as_number(_math(name, to_number(value)))

fn Math__abs(value):
  return apply_math("fabs", value)

fn Math__floor(value):
  return apply_math("floor", value)

fn Math__ceil(value):
  return apply_math("ceil", value)

fn Math__trunc(value):
  return apply_math("trunc", value)

fn Math__sqrt(value):
  return apply_math("sqrt", value)

fn Math__round(value):
  number = to_number(value)
  if _is(number, "int") or not is_finite(number): return number
  return apply_math(number - _math("floor", number) >= 0.5 and "ceil" or "floor", number)

fn Math__sign(value):
  number = to_number(value)
  if is_nan(number) or number == 0: return number
  return number < 0 and -1 or 1

fn Math__pow(base, exponent):
  return _operate(to_number(base), "**", to_number(exponent))

// The greatest of the values if `side` is 1, and the least if it is -1.
fn extreme(values, side):
  best = -side * INFINITY
  for value in values:
    number = to_number(value)
    breaks_tie = number == 0 and best == 0 and is_minus_zero(number) == (side < 0)
    if is_nan(number) or order_of(number, best) == side or breaks_tie: best = number
  return best

fn Math__max(arguments):
  return extreme(arguments, 1)

fn Math__min(arguments):
  return extreme(arguments, -1)

fn Math__random():
  return _sample([0.5625, 0.0625, 0.9375, 0.3125])

// `Math.random() < limit`, and `Math.floor(Math.random() * count)`, whose every result can be tried.

fn is_random_below(limit):
  if limit <= 0 or limit >= 1: return limit >= 1
  return choose(limit > 0.5625, limit <= 0.5625)

fn random_integer(count):
  if _is(count, "int") and count > 0 and count <= 16: return choose(range(count))
  return Math__floor(calculate(Math__random(), "*", count))
