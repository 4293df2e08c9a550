import asyncio


async def main():
    asyncio.gather(asyncio.sleep(1), return_exceptions=True).cancel("why")


asyncio.run(main())
