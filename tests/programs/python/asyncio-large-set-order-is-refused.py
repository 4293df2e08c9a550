import asyncio


async def main():
    done, _ = await asyncio.wait([asyncio.create_task(asyncio.sleep(0, word)) for word in "abcdef"])
    for task in done:
        print(task.result())


asyncio.run(main())
