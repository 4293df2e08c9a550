import asyncio


async def numbers():
    try:
        yield 1
    finally:
        print("closing")


async def main():
    stream = numbers()
    raise ValueError(await anext(stream))


asyncio.run(main())
