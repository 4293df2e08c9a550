"""Support code for Trio."""

from python import Cancelled, TimedOut

#: import trio
import trio

#: Task
class Task:
    """Trio has no task handles: this is a result, an event and the child's own cancel scope."""

    def __init__(self, nursery, op):
        self.scope = trio.CancelScope()
        self.done = trio.Event()
        self.result = None
        self.error = Cancelled
        nursery.start_soon(self.run, op)

    async def run(self, op):
        try:
            with self.scope:
                self.result = await op
                self.error = None
        except (Exception, Cancelled) as error:
            self.error = error
            raise
        finally:
            self.done.set()

    def cancel(self):
        self.scope.cancel()

    def __await__(self):
        if not self.done.is_set():
            yield from self.done.wait().__await__()
        if self.error:
            raise self.error
        return self.result


#: start_in
def start_in(nursery, op):
    return op if isinstance(op, Task) else Task(nursery, op)


#: in_outermost_nursery
async def in_outermost_nursery(entry):
    global outermost
    async with trio.open_nursery() as outermost:
        await entry()


#: timeout
async def timeout(seconds, op, fallback=None):
    with trio.move_on_after(seconds):
        return await op
    return fallback


#: join
async def join(*ops):
    results = [None] * len(ops)

    async def run(index, op):
        results[index] = await op

    async with trio.open_nursery() as nursery:
        for index, op in enumerate(ops):
            nursery.start_soon(run, index, op)
    return results


#: race
async def race(*ops):
    results = []

    async def run(op):
        results.append(await op)
        nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        for op in ops:
            nursery.start_soon(run, op)
    return results[0]


#: shield
async def shield(op):
    with trio.CancelScope(shield=True):
        return await op


#: fail_after
async def fail_after(seconds, op):
    try:
        with trio.fail_after(seconds):
            return await op
    except trio.TooSlowError:
        raise TimedOut("timed out") from None


#: wait_for
async def wait_for(condition, holds):
    while not holds():
        await condition.wait()
