import asyncio


def first(future):
    print("first", future.result())


def removed(future):
    print("never")


async def waiter(future):
    print("waiter", await future)


async def main():
    loop = asyncio.get_running_loop()
    future = loop.create_future()
    print(future, type(future))
    future.add_done_callback(first)
    future.add_done_callback(removed)
    task = asyncio.create_task(waiter(future))
    await asyncio.sleep(0)
    future.add_done_callback(lambda done: 1 / 0)
    future.add_done_callback(lambda done: print("last", asyncio.current_task()))
    print(future.remove_done_callback(removed), future.remove_done_callback(removed))
    loop.call_later(0.01, future.set_result, 5)
    loop.call_later(0.005, print, "cancelled call").cancel()
    loop.call_later(0, print, "later")
    loop.call_soon(print, "soon")
    handle = loop.call_soon(print, "never")
    handle.cancel()
    await task
    print(future, handle.cancelled())
    try:
        future.set_result(6)
    except asyncio.InvalidStateError as error:
        print(error)

    failed, cancelled = asyncio.Future(), asyncio.Future()
    failed.set_exception(ValueError)
    print(cancelled.cancel("no"), cancelled.cancel(), failed, cancelled)
    print(await asyncio.gather(failed, cancelled, future, return_exceptions=True))
    alarm = asyncio.Event()
    loop.call_at(loop.time() + 0.01, alarm.set)
    print(await alarm.wait())
    future.add_done_callback(first)


asyncio.run(main())
