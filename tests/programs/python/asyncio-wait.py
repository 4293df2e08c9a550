import asyncio


async def after(delay, value):
    await asyncio.sleep(delay)
    if isinstance(value, Exception):
        raise value
    return value


def start(*pairs):
    return [asyncio.create_task(after(*pair)) for pair in pairs]


async def main():
    tasks = start((0.04, "b"), (0.01, "a"), (0.08, KeyError()), (9, "c"))
    for options in ({"return_when": asyncio.FIRST_COMPLETED}, {"return_when": asyncio.FIRST_EXCEPTION},
                    {"timeout": 0.01}):
        done, pending = await asyncio.wait(tasks, **options)
        print([task in done for task in tasks], len(pending))
    for task in pending:
        task.cancel()
    for wrong in ([], tasks[0]):
        try:
            await asyncio.wait(wrong)
        except (TypeError, ValueError) as error:
            print(error)

    for next_result in asyncio.as_completed([after(0.04, 1), after(0.01, 2)]):
        print(await next_result)
    tasks = start((0.04, 3), (0.01, 4), (9, 5))
    try:
        async for task in asyncio.as_completed(tasks, timeout=0.1):
            print(tasks.index(task), task.result())
    except TimeoutError:
        print("timed out")


asyncio.run(main())
