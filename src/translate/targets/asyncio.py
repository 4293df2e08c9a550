"""Support code for asyncio."""

#: import asyncio
import asyncio

#: ERRORS
ERRORS = (Exception, asyncio.CancelledError)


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
