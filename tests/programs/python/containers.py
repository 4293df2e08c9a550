items = [3, 1, 2]
items.append(4)
items.extend(range(5, 8))
items.insert(-1, 0)
print(items, items.pop(), items.pop(0), items.index(2), items.count(9), items[1:-1], items[::-1], items[5:1:-2])
items.remove(2)
items.sort(reverse=True)
items[1:3] = "abc"
del items[0], items[::2]
alias = items
items += (8, 9)
print(alias, [0] * 3, [[1, 2], (3,), ()], [1, 2] < [1, 3], (1, "a") == (1.0, "a"), (1, 2) + (3,), list(reversed("ab")))

first, *middle, last = range(5)
(a, b), [c] = (1, 2), "x"
a, b = b, a
x = y = [*middle, *"hi"]
print(first, middle, last, a, b, c, x is y, x)

ages = {"ann": 30, "bob": 25}
ages["cy"] = 35
ages["ann"] += 1
print(ages, ages.get("x"), ages.get("x", 0), ages.pop("bob"), ages.setdefault("di", 1), list(ages), "cy" in ages)
print(ages.keys(), ages.values(), ages.items(), {**ages, "ann": 0} | {1: 2}, dict([(1, 2)], k=3), dict.fromkeys("ab"))
mixed = {1: "int", (1, "a"): "tuple", None: "none", 2.5: "float"}
mixed[True] = "bool"
mixed[1.0, "a"] = "again"
print(mixed, mixed.popitem(), mixed == dict(mixed), max(ages, key=ages.get), sorted(ages.items(), key=lambda p: -p[1]))

print({3, 1, 2}, {10, 20}, set(), set([100, 7, 32, 64, 9, 1000]), {n * n for n in range(9)}, frozenset([1]))
small = {1, 2, 3}
small.add(0)
small.discard(2)
print(small, small | {5}, small & {1, 9}, small - {1}, sorted(small ^ {3, 4}), small <= {0, 1, 3}, sorted({"b", "a"}))

print([n * m for n in range(4) if n % 2 for m in (1, 10)], {k: v for k, v in zip("ab", range(9))})
print(list(enumerate("ab", 1)), list(map(max, [1, 5], [3, 2])), list(filter(None, [0, 1, ""])), any([]), all([]))
print(range(5), range(9, 0, -3)[1], range(10)[2:8:3], len(range(1, 10, 4)), 4 in range(5), tuple("ab"))
numbers = iter([1, 2])
print(next(numbers), list(numbers), next(numbers, "end"), sorted(["bb", "a", "cc"], key=len, reverse=True))


def grow():
    for key in ages:
        ages[key + "!"] = 0


def unpack(value):
    one, two = value


for failure in [
    lambda: [][0],
    lambda: ()[0],
    lambda: [1]["a"],
    lambda: [].pop(),
    lambda: [].index(1),
    lambda: [].remove(1),
    lambda: {}["k"],
    lambda: {[1]: 2},
    lambda: {(1, {})},
    lambda: None[0],
    lambda: len(5),
    lambda: list(5),
    lambda: 1 in 5,
    lambda: None.upper(),
    lambda: next([]),
    lambda: sorted([1, "a"]),
    lambda: list(zip([1], [], strict=True)),
    lambda: unpack([1, 2, 3]),
    lambda: unpack("abc"),
    lambda: unpack((1,)),
    lambda: unpack(None),
    grow,
]:
    try:
        failure()
    except Exception as error:
        print(type(error).__name__, error)
