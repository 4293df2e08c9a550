"""The toolkit for Trio."""

import math
import threading

import trio
from python import Error
from python_toolkit import BaseToken, Members, called_back, passed_on
from trio import Task, outermost

__all__ = ["Event"]  # for python_toolkit.py

#: import Event
from trio import Event

#: import checkpoint
from trio.lowlevel import checkpoint


#: Channel
class Channel:
    def __init__(self, room):
        self.sender, receiver = trio.open_memory_channel(room)
        self.get = receiver.__anext__
        self.close = self.sender.close

    async def put(self, value):
        try:
            await self.sender.send(value)
        except trio.ClosedResourceError:
            raise Error("the channel is closed") from None


#: Group
class Group(Members):
    """A nursery, whose results can be taken as its tasks end."""

    def __init__(self, nursery):
        super().__init__()
        self.nursery = nursery
        self.report, self.finished = trio.open_memory_channel(math.inf)

    def spawn(self, op):
        async def reporting():
            try:
                return await op
            finally:
                self.report.send_nowait(task)

        task = Task(self.nursery, reporting())
        return self.add(task)

    async def __anext__(self):
        if self.untaken == 0:
            await checkpoint()
            raise StopAsyncIteration
        task = await self.finished.receive()
        self.untaken -= 1
        return await task


#: Token
class Token(BaseToken):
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


#: on_loop
def on_loop(action, *arguments):
    if threading.current_thread() is threading.main_thread():
        return action(*arguments)
    return trio.from_thread.run_sync(action, *arguments)
