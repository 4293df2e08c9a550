import trio


async def main():
    with trio.CancelScope():
        print("waits")
        await trio.Event().wait()
    print("never")


trio.run(main)
