# The group holds a Cancelled too, so it passes `except Exception` until its scope takes that out.
import trio


async def fail_in_cleanup():
    try:
        await trio.sleep_forever()
    finally:
        raise KeyError("k")


async def main():
    try:
        with trio.move_on_after(0.01) as scope:
            try:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(fail_in_cleanup)
                    await trio.sleep_forever()
            except Exception:
                print("inside")
    except Exception as error:
        print(repr(error), scope.cancelled_caught)


trio.run(main)
