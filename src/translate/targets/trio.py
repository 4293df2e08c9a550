"""Support code for Trio."""

import math

from python import Error

#: import trio
import trio

#: ERRORS
ERRORS = (Exception, trio.Cancelled, BaseExceptionGroup)


#: Task
class Task:
    """Trio has no task handles: this is a result, an event and the child's own cancel scope."""

    def __init__(self, nursery, op):
        self.scope = trio.CancelScope()
        self.done = trio.Event()
        self.result = None
        self.error = Error("cancelled")
        nursery.start_soon(self.run, op)

    async def run(self, op):
        try:
            with self.scope:
                self.result = await op
                self.error = None
        except Exception as error:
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


#: channel
class ChannelEnd:
    """Either end of a channel. It closes the channel when its last reference goes."""

    def __init__(self, sender, receiver):
        self.sender = sender
        self.receiver = receiver

    def send(self, value):
        return self.put(self.sender, value)

    def __aiter__(self):
        return self

    def __anext__(self):
        return anext(self.receiver)

    def close(self):
        self.sender.close()

    __del__ = close

    @staticmethod
    async def put(sender, value):
        try:
            await sender.send(value)
        except trio.ClosedResourceError:
            raise Error("the channel is closed") from None


def channel(room):
    ends = trio.open_memory_channel(room)
    return [ChannelEnd(*ends), ChannelEnd(*ends)]


#: Group
class Group:
    """A nursery, whose results can be taken as its tasks end."""

    def __init__(self, nursery):
        self.nursery = nursery
        self.tasks = []
        self.untaken = 0
        self.report, self.finished = trio.open_memory_channel(math.inf)

    def spawn(self, op):
        async def reporting():
            try:
                return await op
            finally:
                self.report.send_nowait(task)

        task = Task(self.nursery, reporting())
        self.tasks.append(task)
        self.untaken += 1
        return task

    def cancel(self):
        for task in self.tasks:
            task.cancel()

    def __aiter__(self):
        return self

    async def __anext__(self):
        if self.untaken == 0:
            await trio.lowlevel.checkpoint()
            raise StopAsyncIteration
        task = await self.finished.receive()
        self.untaken -= 1
        return await task
