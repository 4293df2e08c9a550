from dataclasses import dataclass
from enum import Enum


class Colour(Enum):
    RED = 1


@dataclass
class Point:
    x: int
    y: int


def describe(value):
    match value:
        case None | True:
            return "singleton"
        case 0 | -1 | "zero":
            return "literal"
        case Colour.RED:
            return "red"
        case int(n) if n > 100:
            return f"large {n}"
        case int() | float() as number:
            return f"number {number}"
        case []:
            return "empty"
        case [only]:
            return f"one {only}"
        case ("go", ("north" | "south") as direction):
            return f"go {direction}"
        case first, *_, [last, *more]:
            return f"nested {first} {last} {more}"
        case {"kind": "user", "id": user, **others}:
            return f"user {user} {others}"
        case Point(0, y=0):
            return "origin"
        case Point(x, y=1 | 2 as y):
            return f"low {x} {y}"
        case _:
            return "other"


values = [None, True, 1, -1, "zero", Colour.RED, 500, 2.5, (), [7], ["go", "south"], (1, 2, [3, 4])]
values += [{"kind": "user", "id": 3, "x": 0}, {"kind": "user"}, Point(0, 0), Point(5, 2), Point(5, 5), "ab"]
for value in values:
    print(describe(value))

match 1, 2:
    case (a, b) if a > b:
        print("descending")
    case pair:
        print(pair)

kept = "untouched"
match [1, 2]:
    case [kept, 3]:
        pass
print(kept)
