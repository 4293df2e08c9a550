#!/usr/bin/env python3
"""Prints one random Python program, to be run on both CPython and awaitlab.

    python_programs.py SEED

It computes and prints values, raises and catches exceptions, and has loops, classes, generators and a few tasks. Some
of its operations are ill-typed on purpose, and it prints their errors. Its output depends on neither hashes nor real time.
"""
import random
import re
import sys

PRELUDE = '''\
import asyncio
from contextlib import contextmanager
from dataclasses import dataclass


class Failure(ValueError):
    pass


@dataclass(frozen=True, order=True)
class Point:
    x: int
    y: int = 0


class Base:
    def __init__(self, value):
        self.value = value

    def __repr__(self):
        return f"{type(self).__name__}({self.value!r})"

    def __eq__(self, other):
        return self.value == other.value if isinstance(other, Base) else NotImplemented

    def __add__(self, other):
        return type(self)([self.value, other])

    def __bool__(self):
        return bool(self.value)

    @property
    def twice(self):
        return [self.value] * 2


class Derived(Base):
    def __radd__(self, other):
        return "reflected"

    def __iter__(self):
        yield from super().twice


class Guard:
    def __init__(self, swallows):
        self.swallows = swallows

    def __enter__(self):
        print("enter")

    def __exit__(self, kind, error, traceback):
        print("exit", repr(error))
        return self.swallows

    async def __aenter__(self):
        await asyncio.sleep(0)

    async def __aexit__(self, *details):
        await asyncio.sleep(0)
        return self.__exit__(*details)


@contextmanager
def bracket():
    try:
        yield
    except KeyError:
        print("bracket recovers")
    finally:
        print("bracket ends")


def takes(a, b=2, *rest, c=3, **others):
    return a, b, rest, c, others


def noisy(value):
    print("noisy", value)
    return value


async def stream(count):
    for item in range(count):
        await asyncio.sleep(0)
        yield item


def show(action):
    try:
        value = action()
        print(value, repr(value))
    except Exception as error:
        print(type(error).__name__, error)


n, items, table = 3, [], {}
'''

# In a form, `$kind` stands for an expression of that kind.
LEAVES = {
    "int": ["0", "1", "2", "3", "(-1)", "(-7)", "10", "42", "255", "1234567", "n", "True"],
    "small": ["0", "1", "2", "3", "5", "(-1)", "(-2)", "(-9)"],
    "float": ["0.0", "(-0.0)", "0.1", "0.5", "2.5", "(-1.5)", "2.675", "1e-05", "1234.5678", "1e15", "3.0"],
    "str": ["''", "'a'", "'ab'", "'a,b,,c'", "' two  words '", '"it\'s"', "'Été'", "'12'", "'-1.5'", "'x\\ty\\n'", "'Мир'"],
    "ints": ["[]", "[1]", "[3, 1, 2]", "[5, 5, 0, -4, 9]"],
    "list": ["[]", "[None]", "['b', 'a']", "[1, 'a', 2.0]"],
    "tuple": ["()", "(1,)", "(1, 'a')", "(2, 1, 2)"],
    "dict": ["{}", "{'a': 1}", "{1: 'x', 'b': [2]}", "{(1, 2): None, True: 0}"],
    "set": ["set()", "{1}", "{2, 0}", "{3, 1, 2}"],
    "bool": ["True", "False"],
    "object": ["None", "Point(1)", "Base(0)", "Derived('d')", "Failure('f')", "KeyError('k')", "range(3)"],
    "align": ["", "", "<", ">", "^", "*^", "0>"],
    "sign": ["", "", "+", " "],
    "width": ["", "", "1", "7", "12", "09"],
    "group": ["", "", ",", "_"],
    "real": ["", "f", ".0f", ".2f", ".3", ".1e", "g", ".10g", ".1%", "E"],
    "whole": ["", "d", ".1f"],
    "base": ["x", "X", "b", "o"],
    "order": ["<", "<=", ">", ">=", "==", "!="],
    "error": ["ValueError", "Failure", "KeyError", "LookupError", "TypeError", "ZeroDivisionError", "Exception"],
}
FORMS = {
    "int": ["($int + $int)", "($int - $int)", "($int * $small)", "($int // $int)", "($int % $int)", "($small ** 3)",
            "(-$int)", "(~$small)", "($int & $int)", "($int | $int)", "($int ^ $int)", "($int << 3)", "($int >> $small)",
            "len($str)", "len($list)", "len($dict)", "abs($int)", "int($float % 1e6)", "int($str)", "round($float % 1e6)",
            "round($int, $small)", "sum($ints)", "min($ints)", "max($int, $int)", "$ints[$small]", "$str.find($str)",
            "$str.count($str)", "$str.rfind($str)", "$str.find($str, $small, $small)", "$list.count($any)",
            "$ints.index($small)", "$ints.pop($small)", "noisy($int)"],
    "float": ["($float + $float)", "($float - $int)", "($float * $float)", "($int / $int)", "($float / $float)",
              "($float // $float)", "($float % $float)", "($float % $int)", "($float ** 2)", "abs($float)", "float($int)",
              "float($str)", "round($float, 2)", "round($float, 0)", "sum([$float, $float, $int, $float])"],
    "str": ["($str + $str)", "($str * $small)", "$str[$small]", "$str[$small:$small]", "$str[::$small]", "$str.upper()",
            "$str.title()", "$str.capitalize()", "$str.swapcase()", "$str.strip()", "$str.lstrip($str)",
            "$str.replace($str, $str)", "$str.center($small + 6, '*')", "$str.zfill(6)", "$str.removeprefix($str)",
            "$str.join(map(str, $list))", "str($any)", "repr($any)", "ascii($any)", "f'<{ $any}|{ $any!r}>'",
            "f'{ $float:$align$sign$width$group$real}'", "f'{ $int:$align$sign$width$group$whole}'",
            "f'{ $int:$align$sign#$width$base}'", "f'{ $str:$align7.3}'", "f'{ $float:{ $small + 9}.2f}'",
            "'{} {k!r:>5}'.format($any, k=$any)", "('%s|%5d|%-8.2f|%r' % ($any, $int, $float, $any))",
            "('%+08.1e %#x' % ($float, $int))", "type($any).__name__"],
    "ints": ["[$int, $int]", "($ints + $ints)", "$ints[$small:]", "$ints[$small:$small:$small]", "sorted($ints)",
             "sorted($ints, key=abs, reverse=$bool)", "list(range($small, $small, $small))", "list(reversed($ints))",
             "[x * $small for x in $ints if x $order $int]", "[x + y for x in $ints for y in range(2)]", "sorted($set)",
             "list(filter(None, $ints))", "list(x for x in $ints if x % 2)"],
    "list": ["$ints", "[$any, $any]", "[*$list, *$str]", "($list * 2)", "$str.split()", "$str.split($str)",
             "$str.rsplit(None, 1)", "$str.splitlines()", "list($dict.items())", "list(zip($list, $str))",
             "list(enumerate($tuple, $small))", "list(Derived($any))", "Base($any).twice", "list(set($naturals))"],
    "naturals": ["[abs(x) * 7 for x in $ints + $ints]", "range(0, 90, 9)"],
    "tuple": ["($any,)", "($any, $any)", "($tuple + $tuple)", "$tuple[$small:]", "tuple($list)", "divmod($int, $int)",
              "divmod($float, $float)", "$str.partition($str)", "$str.rpartition(',')", "takes($any)", "takes(*$list)",
              "takes($any, c=$any, z=$any)", "takes(b=noisy(1), a=noisy(2))", "takes(1, *$tuple, **{'c': $any})"],
    "dict": ["{$key: $any, $key: $any}", "{**$dict, $key: $any}", "($dict | $dict)", "dict(zip($str, $list))",
             "{x: str(x) for x in $ints}", "dict.fromkeys($tuple, $any)"],
    "key": ["$int", "$str", "$float", "None", "($int, $str)", "Point($small)", "$ints"],
    "set": ["($set | $set)", "($set & $set)", "($set - $set)", "{x % 8 for x in $ints}"],
    "bool": ["($int $order $float)", "($str $order $str)", "($ints $order $ints)", "($int $order $int $order $int)",
             "($any == $any)", "($any != $any)", "($any in $list)", "($key in $dict)", "($str not in $str)",
             "($set $order $set)", "(not $any)", "bool($any)", "($any is None)", "any($list)", "all($list)",
             "$str.startswith($str)", "$str.isdigit()", "$str.isalpha()", "$str.istitle()", "$str.islower()",
             "(Point($int) $order Point($int, $int))", "isinstance($any, (int, Base))"],
    "object": ["Point($int, y=$int)", "Base($any)", "(Base($any) + $any)", "($int + Derived(1))", "$error($any)",
               "$error($any, $any)", "range($small, $small)"],
    "any": ["$int", "$float", "$str", "$list", "$tuple", "$dict", "$set", "$bool", "$object", "($any or $any)",
            "($any and $any)", "($any if $any else $any)", "$dict.get($key)", "$dict[$key]", "$list[$small]"],
    "doubtful": ["($any + $any)", "($any - $any)", "($any / $any)", "($any < $any)", "(-$any)", "len($any)", "$any[$small]",
                 "$list[$any]", "list($any)", "int($any)", "($any).missing", "$any()", "($small in $any)"],
}
SIMPLE_STATEMENTS = ["print($any)", "print($any, $any, sep='|')", "n = $int % 1000", "n += $small", "items.append($int)",
                     "items[$small:$small] = $ints", "table[$key] = $any", "del table[$key]", "print(n, items, table)",
                     "first, *others = $list; print(first, others)", "first, second = $tuple; print(second, first)",
                     "assert $bool, $str", "raise $error($str)", "raise $error from $error($int)",
                     "raise ExceptionGroup('group', [$error(1), ExceptionGroup('inner', [$error(2), $error(3)])])"]
PATTERNS = ["0 | None", "int(found) if found > 2", "str() as found", "[]", "[found, *_]", "(_, found)", "{'a': found}",
            "Point(1)", "Base(value=found)", "float() | bool()"]


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.is_async = False

    def expand(self, form: str, depth: int) -> str:
        return re.sub(r"\$([a-z]+)", lambda match: self.expression(match[1], depth), form)

    def expression(self, kind: str, depth: int) -> str:
        if kind in LEAVES and (kind not in FORMS or self.random.random() > depth / 2):
            return self.random.choice(LEAVES[kind])
        forms = FORMS[kind][:9] if kind == "any" and depth <= 0 else FORMS[kind]
        form = self.random.choice(forms)
        return self.expand(form, depth if re.fullmatch(r"\$[a-z]+", form) else depth - 1)

    def line(self, indent: int, form: str) -> None:
        self.lines.append("    " * indent + self.expand(form, 1))

    def block(self, header: str, indent: int, jumps: list[str]) -> None:
        self.line(indent, header)
        for _ in range(self.random.randint(1, 2)):
            self.statement(indent + 1, jumps)

    def maybe(self, header: str, indent: int, jumps: list[str]) -> None:
        if self.random.random() < 0.4:
            self.block(header, indent, jumps)

    def statement(self, indent: int, jumps: list[str]) -> None:
        if indent > 3 or self.random.random() < 0.45:
            waits = ["await asyncio.sleep(0)"] * 4 if self.is_async else []
            self.line(indent, self.random.choice(SIMPLE_STATEMENTS + jumps + waits))
        else:
            forms = [self.branch, self.loop, self.attempt, self.attempt, self.star_attempt, self.context, self.match]
            self.random.choice(forms)(indent, jumps)

    def branch(self, indent: int, jumps: list[str]) -> None:
        self.block("if $any:", indent, jumps)
        self.maybe("elif $bool:", indent, jumps)
        self.maybe("else:", indent, jumps)

    def loop(self, indent: int, jumps: list[str]) -> None:
        headers = ["for item in $list:", "for item in range($small):", "for item in Derived(1):"]
        headers += ["async for item in stream(2):"] if self.is_async else []
        self.block(self.random.choice(headers), indent, jumps + ["break", "continue", "print(item)"])
        self.maybe("else:", indent, jumps)

    def attempt(self, indent: int, jumps: list[str]) -> None:
        self.block("try:", indent, jumps)
        report = "print(repr(error), repr(error.__cause__), repr(error.__context__))"
        self.block("except ($error, $error) as error:", indent, jumps + ["raise", report, report])
        self.maybe("except Exception:", indent, jumps)
        self.maybe("else:", indent, jumps)
        self.maybe("finally:", indent, jumps)

    def star_attempt(self, indent: int, jumps: list[str]) -> None:
        self.block("try:", indent, jumps)
        self.block("except* $error as group:", indent, ["raise", "print(repr(group))"] * 3)
        self.maybe("except* $error:", indent, ["raise"])

    def context(self, indent: int, jumps: list[str]) -> None:
        headers = ["with Guard($bool):", "with bracket():", "with bracket(), Guard(False):"]
        headers += ["async with Guard($bool):"] if self.is_async else []
        self.block(self.random.choice(headers), indent, jumps)

    def match(self, indent: int, jumps: list[str]) -> None:
        self.line(indent, "match $any:")
        for pattern in self.random.sample(PATTERNS, 3):
            self.block(f"case {pattern}:", indent + 1, jumps + (["print(found)"] * 9 if "found" in pattern else []))

    def function(self, header: str, jumps: list[str]) -> None:
        self.is_async = header.startswith("async")
        self.line(0, header)
        self.line(1, "global n")
        for _ in range(3):
            self.statement(1, jumps)

    def program(self) -> str:
        for _ in range(15):
            kind = self.random.choice(["any"] * 4 + ["str", "doubtful"])
            self.lines.append(f"show(lambda: {self.expression(kind, 2)})")
        self.function("def plain():", ["return $any"])
        self.line(0, "show(plain)")
        self.function("def generator():", ["yield $any", "yield from $tuple", "return"])
        self.line(1, "yield n")
        self.line(0, "show(lambda: list(generator()))")
        self.function("async def first_task():", ["return $any"])
        self.function("async def second_task():", ["return $any"])
        self.line(0, "async def main():")
        self.line(1, "print(await asyncio.gather(first_task(), second_task(), return_exceptions=True))")
        self.line(0, "asyncio.run(main())")
        return PRELUDE + "\n".join(self.lines) + "\n"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(Writer(int(sys.argv[1])).program(), end="")
