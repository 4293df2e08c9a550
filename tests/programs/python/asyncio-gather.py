import asyncio


async def step(name, turns, error=None):
    try:
        for _ in range(turns):
            await asyncio.sleep(0)
    except asyncio.CancelledError:
        print(name, "cancelled")
        raise
    print(name, "ends as", asyncio.current_task().get_name())
    if error:
        raise error
    return name


class Later:
    def __await__(self):
        return step("awaitable", 1).__await__()


async def ticker():
    for tick in range(12):
        print("tick", tick)
        await asyncio.sleep(0)


async def main():
    ticking = asyncio.create_task(ticker())
    twice = step("b", 0)
    print(await asyncio.gather(step("a", 2), twice, twice), await asyncio.gather())
    try:
        await asyncio.gather(step("c", 0, ValueError("c")), step("d", 3))
    except ValueError as error:
        print(repr(error))
    await ticking
    print(await asyncio.gather(*[step(n, 1, n == "f" and OSError(n)) for n in "ef"], return_exceptions=True))
    print(await asyncio.gather(Later()))

    kept = asyncio.gather(step("g", 5), step("h", 5))
    await asyncio.sleep(0)
    print(type(kept).__name__, kept.done(), kept.cancel())
    try:
        await kept
    except asyncio.CancelledError:
        print(kept.done(), kept.cancelled())

    inner = asyncio.create_task(step("shielded", 3))
    outer = asyncio.shield(inner)
    print(outer.cancel(), outer.cancelled(), await inner)
    print(await asyncio.shield(step("i", 1)), asyncio.shield(inner) is inner)


asyncio.run(main())
