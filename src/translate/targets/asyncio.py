"""Support code for asyncio."""

from python import Record, TimedOut, first_error, thrown

#: import asyncio
import asyncio

#: timeout
async def timeout(seconds, op, fallback=None):
    try:
        return await asyncio.wait_for(op, seconds)
    except TimeoutError:
        return fallback


#: race
async def race(*ops):
    tasks = [asyncio.ensure_future(op) for op in ops]
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    return next(task for task in tasks if task.done()).result()


#: fail_after
async def fail_after(seconds, op):
    try:
        return await asyncio.wait_for(op, seconds)
    except TimeoutError:
        raise TimedOut("timed out") from None


#: wait_first
async def wait_first(*tasks):
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    return [[task for task in tasks if task in done], [task for task in tasks if task not in done]]


#: endings
def endings(results):
    def ending(result):
        if isinstance(result, BaseException):
            return Record({"ok": False, "value": None, "error": thrown(first_error(result))})
        return Record({"ok": True, "value": result, "error": None})

    return [ending(result) for result in results]


#: on_done
def on_done(task, callback):
    def report(_):
        error = asyncio.CancelledError() if task.cancelled() else task.exception()
        callback(*endings([error or task.result()]))

    task.add_done_callback(report)
