import asyncio
from contextlib import asynccontextmanager


async def slow(result=None):
    try:
        await asyncio.sleep(9)
    except asyncio.CancelledError:
        print("cancelled", asyncio.current_task().cancelling())
        if result:
            return result
        raise


async def leaves():
    for number in range(5):
        async with asyncio.timeout(1):
            await asyncio.sleep(0)
            if number == 0:
                continue
            print("number", number)
            if number == 2:
                break
    async with asyncio.timeout(None):
        return "returned"


@asynccontextmanager
async def at_most(seconds):
    async with asyncio.timeout(seconds) as limit:
        yield limit


async def attempt(awaitable):
    try:
        print(await awaitable)
    except TimeoutError as error:
        print(repr(error), repr(error.__cause__), asyncio.current_task().cancelling())


async def moved():
    async with asyncio.timeout(None) as limit:
        print(limit.when(), limit.expired())
        limit.reschedule(asyncio.get_running_loop().time() + 0.01)
        print(await slow("swallowed"), limit.expired())
    return limit.expired()


async def nested():
    async with asyncio.timeout_at(asyncio.get_running_loop().time() + 0.01):
        try:
            async with asyncio.timeout(5):
                await slow()
        except TimeoutError:
            print("wrong timeout")


async def instant():
    async with asyncio.timeout(0):
        print("starts")
        await slow()


async def around_yield():
    async with at_most(0.01):
        await slow()


async def main():
    await attempt(asyncio.wait_for(slow(), 0.01))
    await attempt(asyncio.wait_for(slow("late"), timeout=0.01))
    await attempt(asyncio.wait_for(slow(), 0))
    print(await asyncio.wait_for(asyncio.sleep(0, "quick"), None))
    for function in (leaves, moved, nested, instant, around_yield):
        await attempt(function())


asyncio.run(main())
