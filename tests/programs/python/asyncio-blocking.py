import asyncio
import time


def compute(seconds, label="thread"):
    time.sleep(seconds)
    return label


async def sleeper():
    await asyncio.sleep(0.01)
    print("overdue")


async def main():
    task = asyncio.create_task(sleeper())
    await asyncio.sleep(0)
    time.sleep(0.05)
    for turn in range(4):
        print("turn", turn)
        await asyncio.sleep(0)

    task = asyncio.create_task(sleeper())
    print(await asyncio.to_thread(compute, 0.1, label="named"), task.done())
    future = asyncio.get_running_loop().run_in_executor(None, compute, 0.01)
    print(asyncio.isfuture(future), await future)
    try:
        await asyncio.to_thread(int, "x")
    except ValueError as error:
        print(error)


asyncio.run(main())
