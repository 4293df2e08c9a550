import trio


async def cancel_soon(scope):
    await trio.sleep(0.01)
    scope.cancel()


async def first_even(numbers):
    for number in numbers:
        with trio.fail_after(1):
            await trio.sleep(0)
            if number % 2 == 0:
                return number


async def main():
    with trio.move_on_after(0.01) as outer:
        with trio.move_on_after(5) as inner:
            try:
                await trio.sleep(9)
            finally:
                with trio.CancelScope(shield=True):
                    await trio.sleep(0.01)
                    print("shielded")
                with trio.move_on_after(0.01) as cleanup:
                    cleanup.shield = True
                    await trio.sleep_forever()
                print("cleanup", cleanup.cancelled_caught)
    print(outer.cancelled_caught, inner.cancelled_caught, outer.cancel_called, inner.cancel_called)

    try:
        with trio.fail_at(trio.current_time() + 0.01):
            await trio.sleep_until(trio.current_time() + 9)
    except trio.TooSlowError as error:
        print(repr(error))

    with trio.CancelScope() as scope:
        scope.cancel()
        print("goes on")
        await trio.lowlevel.checkpoint()
        print("never")
    print(scope.cancelled_caught)

    with trio.move_on_after(0.05) as scope:
        scope.deadline += 9
        await trio.sleep(0.1)
    print(scope.cancelled_caught)

    shared = trio.CancelScope()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(cancel_soon, shared)
        with shared:
            await trio.sleep_forever()
    print(shared.cancelled_caught, await first_even([1, 4, 6]))


trio.run(main)
