"""Usage: on_trio.py NAME. Does the work of ../programs/NAME.aw."""

import sys

import trio

TREE_SIZE = 111_111


async def channel() -> int:
    sender, receiver = trio.open_memory_channel[int](16)

    async def produce() -> None:
        with sender:
            for n in range(500_000):
                await sender.send(n)

    total = 0
    async with trio.open_nursery() as nursery:
        nursery.start_soon(produce)
        async for item in receiver:
            total += item
    return total


async def tree() -> int:
    started = ended = 0
    grown = trio.Event()

    async def branch(depth: int) -> None:
        nonlocal started, ended
        started += 1
        if started == TREE_SIZE:
            grown.set()
        try:
            if depth == 0:
                await trio.sleep_forever()
            async with trio.open_nursery() as nursery:
                for _ in range(10):
                    nursery.start_soon(branch, depth - 1)
        finally:
            ended += 1

    async with trio.open_nursery() as root:
        root.start_soon(branch, 5)
        await grown.wait()
        root.cancel_scope.cancel()
    return ended


async def timeouts() -> int:
    async def work() -> int:
        await trio.lowlevel.checkpoint()
        return 1

    total = 0
    for _ in range(300_000):
        with trio.move_on_after(10):
            total += await work()
    return total


PROGRAMS = {"channel": channel, "tree": tree, "timeouts": timeouts}
print(trio.run(PROGRAMS[sys.argv[1]]))
