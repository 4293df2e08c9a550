# A function starts a slow write in the background, and returns without waiting for it.
import asyncio


async def save():
    print("saving")
    await asyncio.sleep(2)
    print("saved")


async def handle_request():
    asyncio.create_task(save())


async def main():
    await handle_request()
    await asyncio.sleep(1)
    print("bye")


asyncio.run(main())

# asyncio cancels the write when main ends, and so it is lost:
# expect asyncio: saving bye
# In a port to Trio, handle_request needs a nursery, which waits for it:
# expect trio: saving saved bye
# Node keeps running until it is done:
# expect js: saving bye saved
