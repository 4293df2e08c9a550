import itertools


def naturals():
    n = 0
    while True:
        yield n
        n += 1


def averager():
    total = count = 0
    try:
        while True:
            value = yield total / count if count else None
            if value is None:
                return count
            total, count = total + value, count + 1
    except ValueError as error:
        yield f"caught {error}"
    finally:
        print("averager ends")


def outer():
    count = yield from averager()
    yield from [count, "done"]


squares = (n * n for n in naturals() if n % 2)
print(next(squares), list(itertools.islice(squares, 3)), sum(n for n in range(4)), type(squares).__name__)

g = outer()
print(next(g), g.send(2), g.send(4), next(g), list(g))
g = averager()
next(g)
print(g.throw(ValueError("oops")))
g.close()
g = averager()
next(g)
try:
    next(g)
except StopIteration as stop:
    print("returned", stop.value)

for value in averager():
    break
print("after the loop")


def leaks():
    yield next(iter([]))


try:
    list(leaks())
except RuntimeError as error:
    print(error)

print(list(itertools.chain("ab", [1])), list(itertools.chain.from_iterable([[1], [], [2]])))
print(list(zip(itertools.count(5, 2), itertools.cycle("ab"), itertools.repeat(0, 3))))
print(list(itertools.islice("abcdefg", 1, 6, 2)), list(itertools.takewhile(lambda n: n < 3, naturals())))
print(list(itertools.accumulate([1, 2, 3])), list(itertools.pairwise("abc")), list(itertools.batched(range(5), 2)))
print(list(itertools.zip_longest("ab", [1], fillvalue=0)), list(itertools.starmap(pow, [(2, 3)])))
print(list(itertools.product("ab", repeat=2)), list(itertools.combinations(range(4), 3)), list(itertools.permutations("abc", 2)))
