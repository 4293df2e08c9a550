import asyncio


async def work(name, turns):
    print(name, "starts as", asyncio.current_task().get_name())
    for _ in range(turns):
        await asyncio.sleep(0)
    print(name, "ends")
    return name


async def main():
    task = asyncio.create_task(work("a", 0), eager_start=True)
    print(task.done(), await task)
    asyncio.get_running_loop().set_task_factory(asyncio.eager_task_factory)
    task = asyncio.create_task(work("b", 1), name="named")
    print(task.done(), await asyncio.gather(work("c", 0), work("d", 2)))
    print(await asyncio.gather(work("e", 0)))


asyncio.run(main())
