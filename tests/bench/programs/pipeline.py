"""A program of the size that teaching code has. It never sleeps, so both sides mostly start up."""

import asyncio


async def produce(queue: asyncio.Queue[int], count: int) -> None:
    for number in range(count):
        await queue.put(number)
        print(f"made {number}")


async def consume(name: str, queue: asyncio.Queue[int]) -> None:
    while True:
        number = await queue.get()
        await asyncio.sleep(0)
        print(f"{name} took {number:>2}")
        queue.task_done()


async def main() -> None:
    queue: asyncio.Queue[int] = asyncio.Queue(maxsize=2)
    workers = [asyncio.create_task(consume(name, queue)) for name in "ab"]
    await produce(queue, 5)
    await queue.join()
    for worker in workers:
        worker.cancel()
    print(len(await asyncio.gather(*workers, return_exceptions=True)), "stopped")


asyncio.run(main())
