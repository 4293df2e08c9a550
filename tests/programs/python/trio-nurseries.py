import trio


async def child(name, delay, error=None):
    try:
        await trio.sleep(delay)
    except trio.Cancelled:
        print(name, "cancelled")
        raise
    if error:
        raise error
    print(name, "ends")


async def service(fails, task_status=trio.TASK_STATUS_IGNORED):
    await trio.lowlevel.checkpoint()
    if fails:
        raise OSError("no port")
    task_status.started(80)
    await child("service", 0.02)


async def main(greeting):
    start = trio.current_time()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(child, "slow", 0.1)
        nursery.start_soon(child, "quick", 0.01, name="named")
        print(greeting)
    print(trio.current_time() - start >= 0.1)
    try:
        nursery.start_soon(child, "late", 0)
    except RuntimeError as error:
        print(error)

    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(child, "victim", 9)
            nursery.start_soon(child, "bad", 0.01, KeyError("k"))
            await trio.sleep_forever()
    except* KeyError as errors:
        print(repr(errors))

    async with trio.open_nursery() as nursery:
        nursery.start_soon(child, "loser", 9)
        await trio.sleep(0.01)
        nursery.cancel_scope.cancel()
        print(nursery.cancel_scope.cancel_called)

    async with trio.open_nursery() as nursery:
        try:
            await nursery.start(service, True)
        except OSError as error:
            print(error)
        print(await nursery.start(service, False))
    await service(False)
    return await trio.to_thread.run_sync(len, greeting)


print(trio.run(main, "hello"))
