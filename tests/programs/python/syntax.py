"""Forms that tree-sitter's grammar reads in its own way."""

from __future__ import annotations

import contextlib
from types import SimpleNamespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import only_for_checkers

type Row = list[int]


def first[T](items: list[T]) -> T | only_for_checkers.Nothing:
    return items[0]


rows: list[Row] = [[1, 2]]
print(*first(rows), [*rows[0]], *"a b".split(), *rows + rows, *rows if rows else [])
print((chosen := 1 if not rows else 2), chosen, (total := 0 or 3), total)
print(-2**2, 2**3**2, 1 | 2 & 3, 1 << 2 + 1, \
      not 1 == 2)
with (contextlib.nullcontext(SimpleNamespace(a=1)) as space):
    space.b = 2; print(space, id(space) == id(space), id(space) == id(rows))


class Session(contextlib.AbstractContextManager):
    def __exit__(self, *details):
        print("over")


with Session() as session:
    print(isinstance(session, Session))
try:
    rows[5]
except KeyError, IndexError:
    print("no such row")
