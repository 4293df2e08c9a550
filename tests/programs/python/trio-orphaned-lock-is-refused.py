import trio


async def hold(lock):
    await lock.acquire()
    await trio.sleep(2)


async def main():
    lock = trio.Lock()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(hold, lock)
        await trio.sleep(1)
        await lock.acquire()


trio.run(main)
