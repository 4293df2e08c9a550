import asyncio
import time


async def ticks(count):
    try:
        for n in range(count):
            await asyncio.sleep(0.01)
            reply = yield n
            if reply:
                print("got", reply)
    finally:
        print("ticks end")


class Letters:
    def __init__(self, text):
        self.left = list(text)

    def __aiter__(self):
        return self

    async def __anext__(self):
        if not self.left:
            raise StopAsyncIteration
        await asyncio.sleep(0)
        return self.left.pop(0)


class Connection:
    async def __aenter__(self):
        await asyncio.sleep(0)
        return "connection"

    async def __aexit__(self, kind, error, traceback):
        await asyncio.sleep(0)
        print("closed after", kind and kind.__name__)
        return kind is KeyError


class Later:
    def __await__(self):
        yield
        value = yield from asyncio.sleep(0.01, "later").__await__()
        return value


class Delegating:
    def __await__(self):
        return asyncio.sleep(0, "delegated").__await__()


async def hold():
    async with Connection():
        await asyncio.sleep(10)


async def main():
    async for n in ticks(2):
        print(n)
    else:
        print("exhausted")
    print([c async for c in Letters("abc") if c != "b"], {n: await asyncio.sleep(0, -n) for n in range(2)})
    print([n async for n in (n * 2 async for n in ticks(2))])

    stream = ticks(5)
    print(await anext(stream), await stream.asend("hello"))
    await stream.aclose()
    print(await anext(stream, "over"), await anext(aiter(Letters("z"))))

    async with Connection() as name:
        raise KeyError(name)
    task = asyncio.create_task(hold())
    await asyncio.sleep(0.01)
    task.cancel()
    await asyncio.wait([task])
    print(await Later(), await Delegating())

    start = time.perf_counter()
    time.sleep(0.2)
    print(f"{time.perf_counter() - start:.0f} s", time.perf_counter() > start + 0.1)

    try:
        await 5
    except TypeError as error:
        print(error)
    try:
        async for n in [1]:
            pass
    except TypeError as error:
        print(error)
    try:
        async with "text":
            pass
    except TypeError as error:
        print(error)


asyncio.run(main())


async def exhausted():
    return next(iter([]))


try:
    asyncio.run(exhausted())
except RuntimeError as error:
    print(error, repr(error.__cause__), ConnectionError(104, "reset"))


async def connected():
    async with Connection():
        yield 1


async def abandons():
    async for _ in connected():
        break
    await asyncio.sleep(0.01)
    for manager in [Connection(), asyncio.Lock()]:
        try:
            with manager:
                pass
        except TypeError as error:
            print(error)


asyncio.run(abandons())
