# Ten short sleeps take longer than one long one, so the last beat comes too late.
import asyncio


async def beat():
    for count in range(99):
        print(count, end=" ")
        await asyncio.sleep(0.05)


async def main():
    task = asyncio.create_task(beat())
    await asyncio.sleep(0.5)
    print("done")


asyncio.run(main())
