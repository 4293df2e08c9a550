import trio


async def send_name(channel):
    await channel.send(trio.lowlevel.current_task().name)


async def main():
    sender, receiver = trio.open_memory_channel[str](0)
    async with trio.open_nursery() as nursery:
        for name in (None, "named"):
            nursery.start_soon(send_name, sender, name=name)
            print(await receiver.receive())
        try:
            nursery.start_soon(send_name(sender))
        except TypeError:
            print(trio.lowlevel.current_task().name, "has called it")


trio.run(main)
