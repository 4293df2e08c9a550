import asyncio


async def main():
    asyncio.current_task().cancel("why")
    await asyncio.gather(asyncio.sleep(1), return_exceptions=True)


asyncio.run(main())
