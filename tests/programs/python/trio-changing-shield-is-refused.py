import trio


async def main():
    with trio.CancelScope() as scope:
        await trio.sleep(0)
        scope.shield = True


trio.run(main)
