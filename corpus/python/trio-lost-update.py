# Two tasks read a balance, wait, and write it back. Trio runs each batch of tasks in either order.
import trio

balance = 10


async def deposit(amount):
    global balance
    seen = balance
    await trio.sleep(0)
    balance = seen + amount


async def main():
    async with trio.open_nursery() as nursery:
        nursery.start_soon(deposit, 1)
        nursery.start_soon(deposit, 2)
    print(balance)


trio.run(main)

# One deposit is always lost, and it may be either:
# expect trio: 11 | 12
# asyncio runs tasks in the order of their creation:
# expect asyncio: 12
