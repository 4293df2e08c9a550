import asyncio


async def main():
    print(asyncio.current_task())


asyncio.run(main())
