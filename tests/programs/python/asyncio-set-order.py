import asyncio


async def main():
    done, _ = await asyncio.wait([asyncio.create_task(asyncio.sleep(0, word)) for word in "ab"])
    for task in done:
        print(task.result())


asyncio.run(main())

# expect asyncio: a b | b a
