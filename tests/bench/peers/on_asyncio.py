"""Usage: on_asyncio.py NAME. Does the work of ../programs/NAME.aw."""

import asyncio
import sys

TREE_SIZE = 111_111


async def channel() -> int:
    queue: asyncio.Queue[int | None] = asyncio.Queue(16)

    async def produce() -> None:
        for n in range(500_000):
            await queue.put(n)
        await queue.put(None)

    producer = asyncio.create_task(produce())
    total = 0
    while (item := await queue.get()) is not None:
        total += item
    await producer
    return total


async def tree() -> int:
    started = ended = 0
    grown = asyncio.Event()
    never = asyncio.get_running_loop().create_future

    async def branch(depth: int) -> None:
        nonlocal started, ended
        started += 1
        if started == TREE_SIZE:
            grown.set()
        try:
            if depth == 0:
                await never()
            async with asyncio.TaskGroup() as group:
                for _ in range(10):
                    group.create_task(branch(depth - 1))
        finally:
            ended += 1

    root = asyncio.create_task(branch(5))
    await grown.wait()
    root.cancel()
    await asyncio.wait([root])
    return ended


async def timeouts() -> int:
    async def work() -> int:
        await asyncio.sleep(0)
        return 1

    total = 0
    for _ in range(300_000):
        async with asyncio.timeout(10):
            total += await work()
    return total


PROGRAMS = {"channel": channel, "tree": tree, "timeouts": timeouts}
print(asyncio.run(PROGRAMS[sys.argv[1]]()))
