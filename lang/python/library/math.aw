// `math`, and the constants of `string`.

math____name__ = "math"
math__pi = 3.141592653589793
math__e = 2.718281828459045
math__tau = 6.283185307179586
math__inf = _float("inf")
math__nan = _float("nan")

fn py_real(x):
  if not _is(x, "int float bool"): _refuse("a `" + py_type_name(x) + "` in place of a number")
  return _float(py_number(x))

// CPython raises an error where C gives no finite number.
fn py_math(name, x):
  result = _math(name, py_real(x))
  if not py_is_finite(result): _refuse("`math." + name + "` of " + py_repr(x))
  return result

fn py_rounded(name, x):
  if _is(x, "int"): return x
  return py_truncate(_math(name, py_real(x)))

fn math__floor(x): return py_rounded("floor", x)
fn math__ceil(x): return py_rounded("ceil", x)
fn math__trunc(x): return py_rounded("trunc", x)
fn math__fabs(x): return _math("fabs", py_real(x))
fn math__exp(x): return py_math("exp", x)
fn math__log2(x): return py_math("log2", x)
fn math__log10(x): return py_math("log10", x)
fn math__sin(x): return py_math("sin", x)
fn math__cos(x): return py_math("cos", x)
fn math__tan(x): return py_math("tan", x)
fn math__asin(x): return py_math("asin", x)
fn math__acos(x): return py_math("acos", x)
fn math__atan(x): return py_math("atan", x)
fn math__atan2(y, x): return _math("atan2", py_real(y), py_real(x))
fn math__degrees(x): return py_real(x) * (180 / math__pi)
fn math__radians(x): return py_real(x) * (math__pi / 180)
fn math__isnan(x): return py_real(x) != py_real(x)
fn math__isfinite(x): return py_is_finite(py_real(x))
fn math__isinf(x): return not math__isnan(x) and not math__isfinite(x)

fn math__sqrt(x):
  if py_real(x) < 0: py_value_error("expected a nonnegative input, got " + py_repr(py_real(x)))
  return _math("sqrt", py_real(x))

fn math__pow(x, y):
  result = _math("pow", py_real(x), py_real(y))
  if not py_is_finite(result): _refuse("a power that is not finite")
  return result

fn math__log(x, base = none):
  if _is(base, "none"): return py_math("log", x)
  return py_divide(py_math("log", x), py_math("log", base))

fn math__isclose(a, b, rest, rel_tol = 1e-9, abs_tol = 0):
  gap = _math("fabs", py_real(a) - py_real(b))
  if a == b or not py_is_finite(gap): return a == b
  return gap <= _math("fabs", rel_tol * a) or gap <= _math("fabs", rel_tol * b) or gap <= abs_tol

fn math__factorial(n):
  if py_index(n) < 0: py_value_error("factorial() not defined for negative values")
  return math__prod(builtins__range____call__([1, py_index(n) + 1]))

fn math__prod(iterable, rest = none, start = 1):
  for item in py_list(iterable): start = py_multiply(start, item)
  return start

fn math__gcd(rest):
  a = 0
  for each in rest:
    b = builtins__abs(py_index(each))
    while b != 0: a, b = b, a % b
  return a

fn math__isqrt(n):
  if py_index(n) < 0: py_value_error("isqrt() argument must be nonnegative")
  root = int(_math("sqrt", py_index(n)))
  while root * root > py_index(n): root -= 1
  return root

string____name__ = "string"
string__ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
string__ascii_uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
string__ascii_letters = string__ascii_lowercase + string__ascii_uppercase
string__digits = "0123456789"
