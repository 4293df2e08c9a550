"""Support code for asyncio."""

from python import Error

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


#: channel
class ChannelEnd:
    """Either end of a queue. It shuts the queue down when its last reference goes."""

    def __init__(self, queue):
        self.queue = queue

    def send(self, value):
        return self.put(self.queue, value)

    def __aiter__(self):
        return self

    def __anext__(self):
        return self.get(self.queue)

    def close(self):
        self.queue.shutdown()

    __del__ = close

    @staticmethod
    async def put(queue, value):
        try:
            await queue.put(value)
        except asyncio.QueueShutDown:
            raise Error("the channel is closed") from None

    @staticmethod
    async def get(queue):
        try:
            return await queue.get()
        except asyncio.QueueShutDown:
            raise StopAsyncIteration from None


def channel(room):
    assert room > 0, "an asyncio queue cannot be without room"
    queue = asyncio.Queue(room)
    return [ChannelEnd(queue), ChannelEnd(queue)]


#: Group
class Group:
    """A TaskGroup, whose results can be taken as its tasks end."""

    def __init__(self, group):
        self.group = group
        self.tasks = []
        self.untaken = 0
        self.finished = asyncio.Queue()

    def spawn(self, op):
        try:
            task = self.group.create_task(op)
        except RuntimeError:
            raise Error("the task group is shutting down") from None
        task.add_done_callback(self.finished.put_nowait)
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
            raise StopAsyncIteration
        task = await self.finished.get()
        self.untaken -= 1
        return task.result()
