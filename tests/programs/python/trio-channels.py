import trio


async def produce(sender, delay, values):
    async with sender:
        await trio.sleep(delay)
        for value in values:
            await sender.send(value)


def attempt(function, *arguments):
    try:
        print(function(*arguments))
    except Exception as error:
        print(type(error).__name__)


async def main():
    sender, receiver = trio.open_memory_channel(0)
    async with trio.open_nursery() as nursery:
        with sender:
            nursery.start_soon(produce, sender.clone(), 0.05, [3])
            nursery.start_soon(produce, sender.clone(), 0, [None, 2])
        async for value in receiver:
            print(value)
    try:
        await receiver.receive()
    except trio.EndOfChannel:
        print("end")

    sender, receiver = trio.open_memory_channel(1)
    attempt(receiver.receive_nowait)
    attempt(sender.send_nowait, "a")
    attempt(sender.send_nowait, "b")
    attempt(receiver.receive_nowait)
    await receiver.aclose()
    attempt(receiver.receive_nowait)
    try:
        await sender.send("c")
    except trio.BrokenResourceError:
        print("broken")
    sender.close()
    attempt(sender.send_nowait, "d")


trio.run(main)
