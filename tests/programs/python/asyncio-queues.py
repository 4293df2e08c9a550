import asyncio


async def consume(name, queue):
    try:
        while True:
            print(name, await queue.get())
            await asyncio.sleep(0)
            queue.task_done()
    except asyncio.QueueShutDown:
        print(name, "stops")


async def main():
    queue: asyncio.Queue[int] = asyncio.Queue(maxsize=2)
    consumers = [asyncio.create_task(consume(name, queue)) for name in "ab"]
    for number in range(5):
        await queue.put(number)
        print("put", number, queue.qsize(), queue.full())
    print(queue)
    await queue.join()
    queue.shutdown()
    await asyncio.gather(*consumers)

    for kind in (asyncio.Queue, asyncio.LifoQueue, asyncio.PriorityQueue):
        queue = kind(3)
        try:
            for item in [(2, "b"), (1, "c"), (2, "a"), (0, "d")]:
                queue.put_nowait(item)
        except asyncio.QueueFull:
            print([queue.get_nowait() for _ in range(queue.maxsize)], queue.empty())
    try:
        queue.get_nowait()
    except asyncio.QueueEmpty as error:
        print(repr(error))

    queue = asyncio.Queue()
    await queue.put(1)
    queue.shutdown(immediate=True)
    await queue.join()
    try:
        queue.task_done()
    except ValueError as error:
        print(error, queue.qsize())


asyncio.run(main())
