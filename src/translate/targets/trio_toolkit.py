"""The toolkit for Trio."""

import math

import trio
from python import Error
from python_toolkit import called_back, passed_on
from trio import Task, outermost

#: import Event
from trio import Event

#: import checkpoint
from trio.lowlevel import checkpoint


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
            await checkpoint()
            raise StopAsyncIteration
        task = await self.finished.receive()
        self.untaken -= 1
        return await task


#: Token
class Token:
    def __init__(self):
        self.cancelled = Event()

    def cancel(self):
        self.cancelled.set()

    def check(self):
        if self.cancelled.is_set():
            raise Error("cancelled")

    def wait(self):
        return self.cancelled.wait()

    async def sleep(self, seconds):
        self.check()
        if seconds <= 0:
            return await checkpoint()
        with trio.move_on_after(seconds):
            await self.wait()
            self.check()


#: call_after
def call_after(seconds, callback):
    async def run(deadline):
        await trio.sleep_until(deadline)
        return await called_back(callback)

    return Task(outermost, run(trio.current_time() + seconds))


#: call_then
def call_then(source, callback):
    return Task(outermost, passed_on(source, callback))
