import asyncio
from contextlib import AsyncExitStack


async def job(name, turns, error=None):
    try:
        for _ in range(turns):
            await asyncio.sleep(0)
    except asyncio.CancelledError:
        print(name, "cancelled")
        raise
    if error:
        raise error
    return name


async def failing(group):
    group.create_task(job("slow", 9))
    group.create_task(job("bad", 1, ValueError("bad")))
    try:
        await asyncio.sleep(9)
    finally:
        print("block cancelled")
        try:
            group.create_task(job("late", 0))
        except RuntimeError as error:
            print(error)


async def main():
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job(name, 2), name=name) for name in "ab"]
        print(group)
    print([(task.get_name(), task.result()) for task in tasks])
    try:
        group.create_task(job("late", 0))
    except RuntimeError as error:
        print(error)

    try:
        async with asyncio.TaskGroup() as group:
            await failing(group)
    except* ValueError as errors:
        print(repr(errors), asyncio.current_task().cancelling())

    try:
        async with AsyncExitStack() as stack:
            await failing(await stack.enter_async_context(asyncio.TaskGroup()))
    except* ValueError as errors:
        print(repr(errors), asyncio.current_task().cancelling())

    try:
        async with asyncio.TaskGroup():
            async with asyncio.TaskGroup() as inner:
                inner.create_task(job("child", 9))
                await asyncio.sleep(0)
                raise KeyError("block")
    except ExceptionGroup as errors:
        print(repr(errors))


asyncio.run(main())
