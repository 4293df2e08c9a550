import asyncio
from contextlib import AsyncExitStack, aclosing, asynccontextmanager


@asynccontextmanager
async def resource(name, swallows=False):
    print("open", name)
    try:
        yield name.upper()
    except KeyError as error:
        print(name, "sees", repr(error))
        if not swallows:
            raise
    finally:
        await asyncio.sleep(0)
        print("close", name)


async def numbers():
    try:
        yield 1
        yield 2
    finally:
        await asyncio.sleep(0)
        print("numbers closed")


async def say(text):
    print(text)


async def use_for_ever():
    async with resource("held"):
        await asyncio.sleep(9)


async def main():
    async with resource("outer", swallows=True) as outer, resource("inner") as inner:
        raise KeyError(outer + inner)
    async with aclosing(numbers()) as stream:
        async for number in stream:
            break
    async with AsyncExitStack() as stack:
        print(await stack.enter_async_context(resource("stacked", True)))
        stack.callback(print, "callback", end="!\n")
        stack.push_async_callback(say, "async callback")
        raise KeyError(number)
    task = asyncio.create_task(use_for_ever())
    await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    print(task.cancelled())


asyncio.run(main())
