from abc import ABC, abstractmethod
from typing import Generic, Protocol, TypeVar


class Shape(ABC):
    """A shape."""

    count = 0
    kinds = []

    def __init_subclass__(cls):
        super().__init_subclass__()
        Shape.kinds.append(cls.__name__)

    def __init__(self, name):
        Shape.count += 1
        self.name = name
        self.__secret = 1

    @abstractmethod
    def area(self): ...

    def __repr__(self):
        return f"{type(self).__name__}({self.name!r})"

    @classmethod
    def unit(cls):
        return cls(1)

    @staticmethod
    def sides():
        return 4


class Square(Shape):
    def __init__(self, side):
        super().__init__("square")
        self.side = side

    @property
    def side(self):
        return self._side

    @side.setter
    def side(self, value):
        if value < 0:
            raise ValueError("negative")
        self._side = value

    @property
    def diagonal(self):
        return self.side * 2**0.5

    def area(self):
        return self.side**2


square = Square.unit()
square.side += 2
print(square, [square], square.area(), Square.area(square), square.sides(), Shape.count, Shape.kinds, vars(square))
print(isinstance(square, (int, Shape)), issubclass(bool, int), isinstance(1, str | None), Square, type(1), Shape.__doc__)
print(hasattr(square, "side"), getattr(square, "colour", "none"), square.__class__.__name__, square.area == square.area)


class Vector:
    def __init__(self, *parts):
        self.parts = parts

    def __add__(self, other):
        return Vector(*(a + b for a, b in zip(self, other)))

    def __rmul__(self, factor):
        return Vector(*[factor * part for part in self])

    def __neg__(self):
        return -1 * self

    def __eq__(self, other):
        return self.parts == other.parts if isinstance(other, Vector) else NotImplemented

    def __lt__(self, other):
        return self.parts < other.parts

    def __hash__(self):
        return hash(self.parts)

    def __len__(self):
        return len(self.parts)

    def __getitem__(self, index):
        return self.parts[index]

    def __call__(self, index):
        return self[index]

    def __str__(self):
        return "<%s>" % ", ".join(map(str, self))

    def __format__(self, spec):
        return "/".join(format(part, spec) for part in self)


v = Vector(1, 2)
v += v
print(v, -v, f"{v:.1f} {v}", v != Vector(2, 4), v == 3, v > Vector(1), bool(Vector()), 4 in v, v(0), v[::-1])
print({v: "found"}[Vector(2, 4)], len({Vector(1), Vector(1), Vector(2)}))


class Countdown:
    def __init__(self, start):
        self.left = start

    def __iter__(self):
        return self

    def __next__(self):
        if not self.left:
            raise StopIteration
        self.left -= 1
        return self.left

    def __getattr__(self, name):
        return name.upper()


print(list(Countdown(3)), Countdown(0).anything)


class Base:
    def path(self):
        return "base"


class Left(Base):
    def path(self):
        return "left " + super().path()


class Right(Base):
    def path(self):
        return "right " + super().path()


class Both(Left, Right):
    pass


T = TypeVar("T")


class Sized(Protocol):
    def size(self) -> int: ...


class Box(Generic[T]):
    only = None

    def __new__(cls, *args):
        cls.only = cls.only or super().__new__(cls)
        return cls.only

    def __init__(self, item: T):
        self.item = item


print(Both().path(), [c.__name__ for c in Both.__mro__], Box[int](1) is Box(2), Box.only.item)

for failure in [
    lambda: Shape("x"),
    lambda: Square(-1),
    lambda: Square(),
    lambda: Base(1),
    lambda: Base().size,
    lambda: Base.size,
    lambda: Base() + 1,
    lambda: Base() < Base(),
    lambda: len(Base()),
    lambda: setattr(square, "diagonal", 1),
]:
    try:
        failure()
    except Exception as error:
        print(type(error).__name__, error)
