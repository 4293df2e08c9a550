import asyncio


async def answer():
    return 42


async def main():
    used, closed = answer(), answer()
    print(await used)
    closed.close()
    for awaitable in (used, closed, asyncio.create_task(used), asyncio.wait_for(used, 1)):
        try:
            await awaitable
        except RuntimeError as error:
            print(error)


asyncio.run(main())
