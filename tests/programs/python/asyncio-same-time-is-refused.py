import asyncio


async def main():
    loop = asyncio.get_running_loop()
    when = loop.time() + 1
    for number in range(4):
        loop.call_at(when, print, number)


asyncio.run(main())
