import asyncio


async def hold(name, lock):
    async with lock:
        print(name, "in", lock.locked())
        await asyncio.sleep(0)
    print(name, "out", lock.locked())


async def wait_until(name, condition, items):
    async with condition:
        print(name, await condition.wait_for(lambda: items and items.pop()))


async def meet(name, barrier):
    try:
        async with barrier as position:
            print(name, "passes as", position)
    except asyncio.BrokenBarrierError as error:
        print(name, error)


async def main():
    for lock in (asyncio.Lock(), asyncio.Semaphore(2), asyncio.BoundedSemaphore()):
        await asyncio.gather(*(hold(name, lock) for name in "abc"))
        try:
            lock.release()
            print(lock._value)
        except (RuntimeError, ValueError) as error:
            print(repr(error))

    event = asyncio.Event()
    waiter = asyncio.create_task(event.wait())
    await asyncio.sleep(0)
    event.set()
    event.clear()
    print(await waiter, event.is_set())

    condition, items = asyncio.Condition(), []
    waiters = [asyncio.create_task(wait_until(name, condition, items)) for name in "xyz"]
    await asyncio.sleep(0)
    async with condition:
        items += [1, 2]
        condition.notify()
        waiters[0].cancel()
    await asyncio.sleep(0.01)
    async with condition:
        condition.notify_all()
    print(await asyncio.gather(*waiters, return_exceptions=True))
    try:
        condition.notify()
    except RuntimeError as error:
        print(error)

    barrier = asyncio.Barrier(2)
    meetings = [asyncio.create_task(meet(name, barrier)) for name in "pqr"]
    await asyncio.sleep(0.01)
    print(barrier.parties, barrier.n_waiting, barrier.broken)
    await barrier.abort()
    await meet("s", barrier)
    await asyncio.wait(meetings)
    await barrier.reset()
    print(barrier.broken)


asyncio.run(main())
