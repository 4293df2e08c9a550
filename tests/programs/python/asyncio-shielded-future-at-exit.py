import asyncio


async def main():
    future = asyncio.Future()
    future.add_done_callback(lambda _: print("never"))
    shielded = asyncio.shield(future)
    await asyncio.sleep(0)
    print(shielded.done())


asyncio.run(main())
