#!/usr/bin/env python3
"""Prints an asyncio program, for comparing awaitlab with python3.

    asyncio_programs.py SEED

The program's output is meant to depend only on the turns of the loop. So its waits are mostly
`sleep(0)`, its few real delays are far apart, and nothing iterates over a set of several tasks.
A group has at most one task that can be cancelled, and `main` stops its tasks in order.
"""
import random
import sys
from collections.abc import Callable

PRELUDE = '''import asyncio

tasks = []
futures = []


async def turns(count):
    for _ in range(count):
        await asyncio.sleep(0)


async def ticker():
    for tick in range(24):
        print("tick", tick)
        await asyncio.sleep(0)


def show(future):
    if not future.done():
        return "pending"
    if future.cancelled():
        return "cancelled"
    return repr(future.exception() or future.result())


def pick(items, index):
    return items[index % len(items)]


def start(coroutine):
    tasks.append(asyncio.create_task(coroutine))
    return tasks[-1]


def other_task(index):
    """An older task than this one, so that no tasks wait for each other."""
    me = asyncio.current_task()
    older = tasks[:tasks.index(me)] if me in tasks else tasks[:1]
    return pick(older, index)
'''

MAIN = '''

async def main():
    global lock, semaphore, event, condition, queue, barrier
    lock, semaphore, event = asyncio.Lock(), asyncio.Semaphore({permits}), asyncio.Event()
    condition, barrier = asyncio.Condition(), asyncio.Barrier(2)
    queue = asyncio.{queue}({room})
    futures.extend(asyncio.Future() for _ in range(2))
    start(ticker())
    for function in [{functions}]:
        start(function())
    await asyncio.sleep({pause})
    for attempt in range(3):
        for task in list(tasks):
            print(task.get_name(), show(task), task.cancelling())
            task.cancel()
        await turns(40)
    while not all(task.done() for task in tasks):
        for task in list(tasks):
            task.cancel()
        await turns(10)


asyncio.run(main())
'''

Lines = list[str]


def indented(lines: Lines) -> Lines:
    return ["    " + line for line in lines]


class Generator:
    """Function `fN` calls only functions with lower numbers, so every program ends."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.labels = 0
        self.function = 0
        self.delays = [0.04, 0.12]
        self.kinds = self.random.sample(self.all_kinds(), self.random.randint(3, 9))

    def all_kinds(self) -> list[Callable[[int], Lines]]:
        return [self.spawn, self.cancel, self.await_task, self.gather, self.kept_future, self.wait_for,
                self.timeout, self.shield, self.wait, self.as_completed, self.group, self.future,
                self.callback, self.locked, self.event, self.condition, self.queue, self.barrier,
                self.failure, self.cleanup, self.cancel, self.uncancel]

    def label(self) -> str:
        self.labels += 1
        return f'"{self.labels}"'

    def number(self, most: int = 4) -> int:
        return self.random.randint(0, most)

    def one_of(self, *choices: str) -> str:
        return self.random.choice(choices)

    def call(self) -> str:
        if self.function == 0 or self.random.random() < 0.3:
            return self.one_of(f"turns({self.number()})", f"asyncio.sleep(0, {self.number()})")
        return f"f{self.random.randrange(self.function)}()"

    def future_value(self) -> str:
        return self.one_of(f"start({self.call()})", f"start({self.call()})",
                           f"pick(futures, {self.number()})")

    def awaitable(self) -> str:
        return self.one_of(self.call(), self.future_value())

    def delay(self, otherwise: str) -> str:
        """Each real delay is used once, by a function that runs once."""
        return str(self.delays.pop()) if self.delays and self.function == 4 else otherwise

    def guarded(self, lines: Lines) -> Lines:
        caught = self.one_of("Exception", "Exception", "BaseException", "")
        if not caught:
            return lines
        return ["try:", *indented(lines), f"except {caught} as error:",
                f"    print({self.label()}, repr(error))"]

    def report(self, expression: str) -> Lines:
        return self.guarded([f"print({self.label()}, {expression})"])

    def block(self, depth: int) -> Lines:
        lines = []
        for _ in range(self.random.randint(1, 3 if depth else 4)):
            if depth > 1 or self.random.random() < 0.3:
                lines += [f"await turns({self.number(3)})", f"print({self.label()})"]
            else:
                lines += self.random.choice(self.kinds)(depth + 1)
        return lines

    def spawn(self, _: int) -> Lines:
        return [f"start({self.call()})"]

    def cancel(self, _: int) -> Lines:
        message = self.one_of("", "", self.label())
        return self.report(f"pick(tasks[1:], {self.number(9)}).cancel({message})")

    def uncancel(self, _: int) -> Lines:
        return ["try:", f"    await turns({self.number()})", "except asyncio.CancelledError:",
                f"    print({self.label()}, asyncio.current_task().{self.one_of('uncancel', 'cancelling')}())"]

    def await_task(self, _: int) -> Lines:
        return self.report("await " + self.one_of(self.awaitable(), f"other_task({self.number()})"))

    def gathering(self) -> str:
        operands = [self.awaitable() for _ in range(self.random.randint(1, 3))]
        return f"asyncio.gather({', '.join(operands)}{self.one_of('', ', return_exceptions=True')})"

    def gather(self, _: int) -> Lines:
        return self.report("await " + self.gathering())

    def kept_future(self, depth: int) -> Lines:
        name = f"kept{depth}"
        lines = [f"{name} = " + self.one_of(self.gathering(), f"asyncio.shield({self.awaitable()})"),
                 f"await turns({self.number()})"]
        return (lines + self.report(f"{name}." + self.one_of("done()", "cancel()")) +
                self.report(f"await {name}"))

    def wait_for(self, _: int) -> Lines:
        limit = self.delay(self.one_of("0", "None", "30"))
        return self.report(f"await asyncio.wait_for({self.awaitable()}, {limit})")

    def timeout(self, depth: int) -> Lines:
        name = f"limit{depth}"
        limit = self.delay(self.one_of("0", "None", "30"))
        if self.number(1):
            return self.guarded([f"async with asyncio.timeout({limit}):", *indented(self.block(depth))])
        body = self.block(depth) + self.random.choice([[], [f"{name}.reschedule(0)"]]) + self.block(2)
        return self.guarded([f"async with asyncio.timeout({limit}) as {name}:", *indented(body),
                             f"print({self.label()}, {name}.expired())"])

    def shield(self, _: int) -> Lines:
        return self.report(f"await asyncio.shield({self.future_value()})")

    def wait(self, _: int) -> Lines:
        futures = f"[{self.future_value()}, {self.future_value()}]"
        when = self.one_of("FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED")
        limit = self.delay(self.one_of("0", "None", "None"))
        waiting = f"asyncio.wait({futures}, timeout={limit}, return_when=asyncio.{when})"
        return self.report(f"[len(part) for part in await {waiting}]")

    def as_completed(self, depth: int) -> Lines:
        return [f"for next{depth} in asyncio.as_completed([start({self.call()}), start({self.call()})]):",
                *indented(self.report(f"await next{depth}"))]

    def group(self, depth: int) -> Lines:
        name = f"group{depth}"
        body = [f"tasks.append({name}.create_task({self.call()}))", *self.block(depth)]
        return self.guarded([f"async with asyncio.TaskGroup() as {name}:", *indented(body)])

    def future(self, _: int) -> Lines:
        action = self.one_of(f"set_result({self.number()})", f"set_exception(KeyError({self.label()}))",
                             "cancel()", "done()")
        return self.report(f"pick(futures, {self.number()}).{action}")

    def callback(self, _: int) -> Lines:
        loop = "asyncio.get_running_loop()"
        return [self.one_of(
            f"{self.future_value()}.add_done_callback(lambda future: print({self.label()}, show(future)))",
            f"{loop}.call_soon(print, {self.label()})",
            f"{loop}.call_later({self.delay('0')}, print, {self.label()})")]

    def locked(self, depth: int) -> Lines:
        name = self.one_of("lock", "semaphore")
        return [f"print({self.label()}, {name}.locked())", f"async with {name}:", *indented(self.block(depth))]

    def event(self, _: int) -> Lines:
        return self.report(self.one_of("await event.wait()", "event.set()", "event.set()", "event.clear()"))

    def condition(self, _: int) -> Lines:
        action = self.one_of("await condition.wait()", "condition.notify()", "condition.notify_all()")
        return ["async with condition:", *indented(self.report(action))]

    def queue(self, _: int) -> Lines:
        put = f"await queue.put({self.number(9)})"
        return self.report(self.one_of(
            put, put, "await queue.get()", "await queue.get()", "queue.get_nowait()", "queue.task_done()",
            "await queue.join()", "queue.qsize()", f"queue.shutdown({self.one_of('', 'True')})"))

    def barrier(self, _: int) -> Lines:
        return self.report(self.one_of(*["await barrier.wait()"] * 4, "await barrier.reset()",
                                       "await barrier.abort()", "barrier.n_waiting"))

    def failure(self, _: int) -> Lines:
        return [f"await turns({self.number()})", f"raise ValueError({self.label()})"]

    def cleanup(self, depth: int) -> Lines:
        return ["try:", *indented(self.block(depth)), "finally:", *indented(self.block(2))]

    def program(self) -> str:
        lines = [PRELUDE]
        for self.function in range(5):
            body = [f"print({self.label()})", *self.block(0), f"return {self.function}"]
            lines += ["", f"async def f{self.function}():", *indented(body), ""]
        functions = [f"f{self.random.randrange(4)}" for _ in range(self.random.randint(1, 3))] + ["f4"]
        return "\n".join(lines) + MAIN.format(
            permits=self.random.randint(1, 2), room=self.number(2), functions=", ".join(functions),
            queue=self.one_of("Queue", "Queue", "LifoQueue", "PriorityQueue"),
            pause=0.02 if len(self.delays) == 2 else 0.2)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdigit():
        sys.exit(__doc__)
    print(Generator(int(sys.argv[1])).program(), end="")
