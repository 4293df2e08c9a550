import trio


async def hold(name, delay, lock):
    await trio.sleep(delay)
    async with lock:
        print(name, "in")
        await trio.sleep(0.1)
        print(name, "out")


async def listen(name, delay, condition):
    await trio.sleep(delay)
    async with condition:
        await condition.wait()
        print(name, "notified", condition.locked())


def attempt(function):
    try:
        function()
    except Exception as error:
        print(repr(error))


async def main():
    lock, semaphore, limiter = trio.Lock(), trio.Semaphore(2, max_value=2), trio.CapacityLimiter(1)
    for each in (lock, semaphore, limiter):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(hold, "b", 0.03, each)
            nursery.start_soon(hold, "a", 0, each)
        attempt(each.release)
        for _ in range(3):
            attempt(each.acquire_nowait)
    print(lock.locked(), semaphore.value, limiter.borrowed_tokens, limiter.available_tokens)

    condition, event = trio.Condition(), trio.Event()
    async with trio.open_nursery() as nursery:
        for position, name in enumerate("xyz"):
            nursery.start_soon(listen, name, position * 0.02, condition)
        await trio.sleep(0.1)
        attempt(condition.notify)
        async with condition:
            condition.notify()
        async with condition:
            print("behind x")
            condition.notify_all()
        event.set()
        await event.wait()
    print(event.is_set())


trio.run(main)
