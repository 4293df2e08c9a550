import asyncio


async def sleeper(name):
    try:
        await asyncio.sleep(9)
    except asyncio.CancelledError as error:
        print(name, error.args, asyncio.current_task().cancelling())
        raise


async def relay(task):
    await task


async def stubborn():
    try:
        await asyncio.sleep(9)
    except asyncio.CancelledError:
        print("left", asyncio.current_task().uncancel())
    async with asyncio.timeout(0.01):
        await asyncio.sleep(9)


async def gives_up():
    raise asyncio.CancelledError("own")


async def outcome(task):
    try:
        print(await task)
    except BaseException as error:
        print(repr(error), task.cancelled())


async def main():
    inner = asyncio.create_task(sleeper("inner"))
    outer = asyncio.create_task(relay(inner))
    await asyncio.sleep(0)
    print(outer.cancel("why"), outer.cancel(), outer.cancelled())
    await outcome(outer)
    await outcome(outer)
    print(outer.cancel())

    unstarted = asyncio.create_task(sleeper("unstarted"))
    unstarted.cancel(msg="early")
    await outcome(unstarted)

    spared = asyncio.create_task(asyncio.sleep(0, "spared"))
    spared.cancel()
    spared.uncancel()
    await outcome(spared)

    task = asyncio.create_task(stubborn())
    await asyncio.sleep(0)
    task.cancel()
    await outcome(task)
    await outcome(asyncio.create_task(gives_up()))

    asyncio.create_task(sleeper("at exit"))
    await asyncio.sleep(0)


asyncio.run(main())
print("after")
