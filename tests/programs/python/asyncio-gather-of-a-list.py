import asyncio


async def main():
    try:
        await asyncio.gather([asyncio.create_task(asyncio.sleep(0))])
    except TypeError as error:
        print(error)


asyncio.run(main())
