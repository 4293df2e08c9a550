# A function starts a slow write in the background, and returns without waiting for it.
import asyncio

async def slow_write():
    print("A")
    await asyncio.sleep(2)
    print("B")

async def leave_behind():
    asyncio.create_task(slow_write())

async def main():
    await leave_behind()
    await asyncio.sleep(1)
    print("C")

asyncio.run(main())

# asyncio cancels the write when main ends, and so it is lost:
# expect asyncio: A C
# In a port to Trio, leave_behind needs a nursery, which waits for it:
# expect trio: A B C
# Node keeps running until it is done:
# expect js: A C B
