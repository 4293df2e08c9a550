import asyncio
import time
from concurrent.futures import ThreadPoolExecutor


def work(name, seconds):
    time.sleep(seconds)
    print(name, "done")
    return 1 / len(name)


async def main():
    loop = asyncio.get_running_loop()
    with ThreadPoolExecutor(max_workers=2) as pool:
        jobs = [loop.run_in_executor(pool, work, *job) for job in [("a", 0.2), ("bb", 0.1), ("", 0.02)]]
        print(await asyncio.gather(*jobs, return_exceptions=True))
    try:
        loop.run_in_executor(pool, print)
    except RuntimeError as error:
        print(error)


asyncio.run(main())
