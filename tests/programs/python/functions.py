import functools


def describe(a, b=2, /, c=3, *rest, d, e=5, **others):
    """Shows its arguments."""
    return a, b, c, rest, d, e, others


print(describe(1, d=4), describe(1, 2, 3, 4, 5, d=6, a=7), describe(*[1, 2], **{"d": 0, "z": 1}))
print(describe.__name__, describe.__doc__, callable(describe), (lambda: 0).__name__)


def pair(first, second="two"):
    return first, second


def noisy(value):
    print("evaluating", value)
    return value


print(pair(1), pair(second=noisy(2), first=noisy(1)))


def shared(item, bucket=[]):
    bucket.append(item)
    return bucket


shared(1)
print(shared(2))


def counter():
    count = 0

    def step(by=1):
        nonlocal count
        count += by
        return count

    return step


one, other = counter(), counter()
print(one(), one(5), other(), one.__qualname__)
print([f() for f in [lambda: i for i in range(3)]], [f() for f in [lambda i=i: i for i in range(3)]])

level = 1


def raise_level():
    global level, fresh
    level += 1
    fresh = "made"


raise_level()
sum = sum([level, 1])
print(level, fresh, sum, [y for x in range(4) if (y := x * 2) > 2], y, 0 or "b", 1 and [], "a" if [] else "b")


def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        wrapper.calls += 1
        return function(*args, **kwargs)

    wrapper.calls = 0
    return wrapper


@logged
@functools.cache
def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


print(fibonacci(40), fibonacci.calls, fibonacci.__name__)
print(functools.partial(pair, second=0)(9), functools.reduce(lambda a, b: a * b, range(1, 6)))


def unbound():
    print(level)
    level = 0


def deleted():
    value = 1
    del value
    return value


def early():
    return later()


for failure in [
    lambda: pair(),
    lambda: pair(1, 2, 3),
    lambda: pair(1, first=2),
    lambda: noisy(1, 2),
    lambda: (lambda a, b, c: 0)(),
    lambda: level(),
    lambda: missing,
    unbound,
    deleted,
    early,
]:
    try:
        failure()
    except Exception as error:
        print(type(error).__name__, error)


def later():
    return "now"


print(early())
for n in range(2, 8):
    for divisor in range(2, n):
        if n % divisor == 0:
            break
    else:
        print(n, "is prime")
while n:
    n -= 3
    if n > 1:
        continue
    if n < 0:
        break
else:
    print("never")
