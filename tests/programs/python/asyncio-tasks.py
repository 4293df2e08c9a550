import asyncio
from asyncio import create_task, sleep


async def work(name, turns):
    for turn in range(turns):
        print(name, turn, asyncio.current_task().get_name())
        await sleep(0)
    return name.upper()


async def fail():
    raise KeyError("k")


async def main():
    print(asyncio.current_task().get_name(), await sleep(0.01, result="slept"))
    first = create_task(work("a", 2))
    named = asyncio.create_task(coro=work("b", 1), name=7)
    later = work("c", 1)
    print(asyncio.iscoroutine(later), asyncio.isfuture(first), type(first), type(later).__name__)
    third = asyncio.ensure_future(later)
    third.set_name("third")
    print(asyncio.ensure_future(first) is first, len(asyncio.all_tasks()), first.done())
    try:
        first.result()
    except asyncio.InvalidStateError as error:
        print(error)
    print(await first, named.result(), third.exception(), await first)

    failed = create_task(fail())
    await sleep(0)
    print(failed.done(), failed.cancelled(), repr(failed.exception()))
    for attempt in (failed.result, lambda: failed.set_result(1), lambda: create_task(3)):
        try:
            attempt()
        except Exception as error:
            print(repr(error))
    unused = work("never", 1)
    unused.close()
    return "end"


print(asyncio.run(main()))
print(asyncio.run(work("again", 1)))
try:
    asyncio.get_running_loop()
except RuntimeError as error:
    print(error)
try:
    asyncio.run(fail())
except KeyError as error:
    print("from run:", error)
