#!/usr/bin/env python3
"""Prints one random JavaScript program, to be run on both Node and awaitlab.

    javascript_programs.py SEED

It has promise chains, async functions and generators, ticks, immediates and printed values. Its output does not depend
on real time: its one timer comes long after all that the main script starts.
"""
import random
import sys
from collections.abc import Callable

PRELUDE = """\
const log = console.log;
process.on("unhandledRejection", (reason) => log("unhandled", reason));
class Box { constructor(item) { this.item = item; } get twice() { return [this.item, this.item]; } }
"""
NUMBERS = ["0", "-0", "1", "-7", "42", "0.1", "2.5", "-1.5", "1e21", "1e-7", "255", "2 ** 31", "NaN", "Infinity", "123456.789"]
STRINGS = ['""', '"a"', '"5"', '" 12 "', '"it\'s"', '"two words"', '"line\\nbreak"', '"é"', '"a rather long piece of text"']
OPERATORS = ["+", "-", "*", "/", "%", "==", "===", "!=", "<", ">=", "&", "|", "^", "<<", ">>", ">>>", "&&", "||", "??"]
KEYS = ["a", "b", "name", "longer_key", "1", "20", '"not-a-name"']
CONVERSIONS = ["String(@)", "Number(@)", "JSON.stringify(@)", "(typeof @)", "(!@)", "(-@)", "`<${@}>`", "Math.round(@)",
               "Number(@).toFixed(2)", "parseInt(@)", "parseFloat(@)", "String(@).padStart(6, '.')", "String(@).slice(1, -1)",
               "[@].flat().sort()", "Object.entries(@ ?? {})", "({ ...@ })", "new Box(@)", "new Box(@).twice"]
QUEUES = ["process.nextTick", "queueMicrotask", "setImmediate"]
REQUESTS = ["next", "next", "next", "return", "throw"]


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.labels = 0
        self.promises: list[str] = []

    def pick(self, *makers: Callable[[], str]) -> str:
        return self.random.choice(makers)()

    def one_of(self, texts: list[str]) -> str:
        return self.random.choice(texts)

    def several(self, maker: Callable[[], str], least: int, most: int, separator: str = ", ") -> str:
        return separator.join(maker() for _ in range(self.random.randint(least, most)))

    def label(self) -> str:
        self.labels += 1
        return f'"L{self.labels}"'

    def scalar(self) -> str:
        return "(" + self.one_of(NUMBERS + STRINGS + ["true", "false", "null", "undefined"]) + ")"

    def value(self, depth: int) -> str:
        if depth == 0:
            return self.scalar()

        def inner() -> str:
            return self.value(self.random.randrange(depth))

        return self.pick(
            lambda: f"({inner()} {self.one_of(OPERATORS)} {inner()})",
            lambda: f"({self.scalar()} {self.one_of(OPERATORS)} {self.scalar()})",
            lambda: self.one_of(CONVERSIONS).replace("@", inner()),
            lambda: f"[{self.several(inner, 0, 8)}]",
            lambda: f"[{self.several(self.scalar, 5, 30)}]",
            lambda: f"Array.from({{ length: {self.random.randrange(110)} }}, (_, i) => i * {self.one_of(NUMBERS)})",
            lambda: "({ " + self.several(lambda: f"{self.one_of(KEYS)}: {inner()}", 0, 5) + " })",
            lambda: "new Map([" + self.several(lambda: f"[{inner()}, {inner()}]", 0, 3) + "])",
            lambda: f"new Set([{self.several(inner, 0, 4)}])")

    def operand(self, depth: int) -> str:
        """Something to await, return or resolve with."""
        if depth == 0:
            return self.label()
        return self.pick(
            self.label,
            lambda: self.promise(depth - 1),
            lambda: self.promise(depth - 1),
            lambda: f"({{ then(resolve, reject) {{ log({self.label()}); {self.settlement(depth - 1)} }} }})")

    def operands(self, depth: int) -> str:
        return f"[{self.several(lambda: self.operand(depth), 0, 3)}]"

    def settlement(self, depth: int) -> str:
        call = f"resolve({self.operand(depth)})" if self.random.random() < 0.7 else f"reject({self.label()})"
        return f"{call};" if self.random.random() < 0.4 else f"{self.one_of(QUEUES)}(() => {call});"

    def ending(self, depth: int) -> str:
        return self.pick(lambda: "", lambda: f"return {self.operand(depth)};", lambda: f"return {self.operand(depth)};",
                         lambda: f"throw {self.label()};")

    def body(self, depth: int, is_async: bool) -> str:
        return self.several(lambda: self.statement(depth, is_async), 0, 2, " ") + " " + self.ending(depth)

    def handler(self, depth: int) -> str:
        is_async = self.random.random() < 0.25
        return f"{'async ' if is_async else ''}(v) => {{ log({self.label()}, v); {self.body(depth, is_async)} }}"

    def promise(self, depth: int) -> str:
        if depth == 0:
            return self.one_of([f"Promise.resolve({self.label()})", f"Promise.reject({self.label()})", *self.promises])
        less = depth - 1
        return self.pick(
            lambda: f"Promise.resolve({self.operand(depth)})",
            lambda: f"new Promise((resolve, reject) => {{ {self.settlement(less)} }})",
            lambda: f"(async () => {{ {self.body(less, True)} }})()",
            lambda: f"{self.promise(less)}.then({self.handler(less)})",
            lambda: f"{self.promise(less)}.then({self.handler(less)}, {self.handler(less)})",
            lambda: f"{self.promise(less)}.{self.one_of(['catch', 'finally'])}({self.handler(less)})",
            lambda: f"Promise.{self.one_of(['all', 'race', 'allSettled'])}({self.operands(depth)})",
            lambda: f"Promise.any({self.operands(less)}).catch((e) => e.errors)",
            lambda: f"{self.generator(less)}.{self.one_of(REQUESTS)}({self.label()})")

    def generator(self, depth: int) -> str:
        def step() -> str:
            return self.pick(lambda: f"log(yield {self.operand(depth)});", lambda: self.statement(depth, True),
                             lambda: f"yield* {self.generator(depth - 1)};" if depth else f"yield {self.label()};")

        return f"(async function* () {{ try {{ {self.several(step, 1, 3, ' ')} {self.ending(depth)} }} finally {{ {step()} }} }})()"

    def requests(self, depth: int) -> str:
        calls = self.several(lambda: f"g.{self.one_of(REQUESTS)}({self.operand(depth)}).then(log, log);", 1, 4, " ")
        return f"{{ const g = {self.generator(depth)}; {calls} }}"

    def statement(self, depth: int, is_async: bool) -> str:
        if depth == 0:
            return f"log({self.label()}{', await null' if is_async else ''});"
        less = depth - 1
        makers = [
            lambda: f"{self.promise(depth)}.then({self.handler(less)}, {self.handler(0)});",
            lambda: f"log({self.label()}, {self.promise(less)});",
            lambda: f"{self.one_of(QUEUES)}(() => {{ log({self.label()}); {self.statement(less, False)} }});",
            lambda: self.requests(less)]
        if is_async:
            makers += [
                lambda: f"log({self.label()}, await {self.operand(depth)});",
                lambda: f"try {{ await {self.operand(depth)}; }} catch (e) {{ log(e); }} finally {{ {self.statement(less, True)} }}",
                lambda: f"for await (const v of {self.pick(lambda: self.generator(less), lambda: self.operands(depth))}) "
                        f"{{ log(v); {self.one_of(['', '', 'break;'])} }}"]
        return self.pick(*makers)

    def scene(self) -> str:
        """Statements that race, beside a count of the promise jobs."""
        lines = []
        self.promises = []
        for index in range(self.random.randint(0, 2)):
            lines.append(f"const p{index} = {self.promise(2)};")
            self.promises.append(f"p{index}")
        lines += [self.statement(self.random.randint(1, 3), False) for _ in range(self.random.randint(1, 3))]
        lines.append('(async () => { for (let i = 0; i < 12; i++) log("job", await i); })();')
        return "\n".join(lines)

    def program(self) -> str:
        values = self.several(lambda: f"log({self.value(4)});", 2, 5, "\n")
        return f"{PRELUDE}{values}\n{self.scene()}\nsetTimeout(() => {{\n{self.scene()}\n}}, 200);"


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdigit():
        sys.exit(__doc__)
    print(Writer(int(sys.argv[1])).program())
