import math

print(1 + 2 * 3, 7 / 2, 7 // 2, -7 // 2, 7 % -3, -7 % 3, 2**10, 2**-1, 7.5 // 2, -7.5 % 2, 0.0 * -1)
print(0x1F, 0o17, 0b101, 1_000, 1e3, 1.5e-7, 1e16, 1e15, 0.0001, 0.00001, 123456789.123456789, 1e100)
print(True + True, -True, True & False, True | 2, ~5, 5 ^ 1, 1 << 10, -9 >> 1, +3, 6 & 3, 0.1 + 0.2)
print(round(2.5), round(3.5), round(-0.4), round(2.675, 2), round(1250, -2), round(17.0, -1), round(5, 1))
print(abs(-3), abs(-0.5), divmod(-7, 2), pow(2, 5), pow(3, 100, 7), bin(-5), oct(64), hex(255))
print(int(" -42 "), int("1_0"), int("ff", 16), int("0b11", 2), int(-3.9), int(True), float("1.5"), float(3))
print(float("inf"), -float("inf"), float("nan"), bool(0.0), bool("a"), (4.0).is_integer(), (10).bit_length())
print(sum([0.1] * 10), sum([1, 2.5], 10), sum(range(101)), min(3, 1.0, 1), max([], default="none"))
print(1 < 2 < 3, 1 < 3 < 2, 1 == 1.0 == True, 1 != "1", None is None, [] is not [], 3 not in (1, 2))
print(math.sqrt(2), math.floor(-2.5), math.ceil(2.1), math.factorial(10), math.gcd(12, 18), math.isqrt(99))
print(math.log(8, 2), math.isclose(0.1 + 0.2, 0.3), math.pi, math.isinf(math.inf), math.prod([2, 3]))

failures = [
    lambda: 1 / 0,
    lambda: 1.0 // 0,
    lambda: 1 % 0,
    lambda: 0**-1,
    lambda: int("4.5"),
    lambda: float("abc"),
    lambda: int(None),
    lambda: float([]),
    lambda: 1 + "a",
    lambda: "a" + 1,
    lambda: [1] + (2,),
    lambda: None * 2,
    lambda: "a" * 1.5,
    lambda: -"a",
    lambda: 1 < "a",
    lambda: int(math.inf),
    lambda: math.sqrt(-1),
    lambda: max([]),
]
for failure in failures:
    try:
        failure()
    except Exception as error:
        print(repr(error))

total = None
try:
    total += 1
except TypeError as error:
    print(error)
