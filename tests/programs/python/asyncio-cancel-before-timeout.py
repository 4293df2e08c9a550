# A task that has cancelled itself carries the request into a timeout, and out of it again.
import asyncio


async def brief(turns):
    print("starts")
    for _ in range(turns):
        await asyncio.sleep(0)


async def main():
    for turns in (0, 1):
        asyncio.current_task().cancel("own")
        try:
            await asyncio.wait_for(brief(turns), 5)
            print("returns")
            await asyncio.sleep(0)
        except asyncio.CancelledError as error:
            print(repr(error), asyncio.current_task().uncancel())

    asyncio.current_task().cancel()
    try:
        async with asyncio.timeout(0):
            await asyncio.Event().wait()
    except TimeoutError:
        print("counts as a timeout")


asyncio.run(main())
