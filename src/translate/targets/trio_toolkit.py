"""The toolkit for Trio."""

import inspect
import math
import threading

import trio
from python_toolkit import BaseToken, Members
from trio import Task, outermost

__all__ = ["CANCELLATION", "Event"]  # for the files that both libraries share

#: import CANCELLATION
from trio import Cancelled as CANCELLATION

#: import Event
from trio import Event

#: import checkpoint
from trio.lowlevel import checkpoint


#: WORDING
WORDING = {
    "exited without releasing": "the owner of the mutex ended without releasing it",
    "ResourceError": "the channel is closed",
    "already held Lock": "this task already holds the mutex",
    "release a Lock": "this task does not hold the mutex",
    "lock to notify": "cannot notify on a condition that is not acquired",
    "lock to wait": "cannot wait on a condition that is not acquired",
    "released too many times": "semaphore full",
}


#: channel
class ChannelEnd:
    """Either end of a memory channel. It is closed when its last reference goes."""

    def __init__(self, end):
        self.end = end

    async def send(self, value):
        await self.end.send(value)

    def __aiter__(self):
        return self

    async def __anext__(self):
        return await anext(self.end)

    def close(self):
        self.end.close()

    __del__ = close


def channel(room):
    return [ChannelEnd(end) for end in trio.open_memory_channel(room)]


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

    def cancel(self):
        self.nursery.cancel_scope.cancel()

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


#: called_back
async def called_back(callback, *arguments):
    result = callback(*arguments)
    return await result if inspect.iscoroutinefunction(callback) else result


#: Promise
class Promise:
    """Trio has no futures: this is a value and an event."""

    def __init__(self):
        self.resolved = Event()
        self.value = None

    def resolve(self, value=None):
        if not self.resolved.is_set():
            self.value = value
            self.resolved.set()

    def __await__(self):
        yield from self.resolved.wait().__await__()
        return self.value


#: new_promise
def new_promise():
    promise = Promise()
    return [promise.resolve, promise]


#: call_after
def call_after(seconds, callback):
    async def run(deadline):
        await trio.sleep_until(deadline)
        return await called_back(callback)

    return Task(outermost, run(trio.current_time() + seconds))


#: call_then
def call_then(source, callback):
    async def run():
        return await called_back(callback, await source)

    return Task(outermost, run())


#: on_loop
def on_loop(action, *arguments):
    if threading.current_thread() is threading.main_thread():
        return action(*arguments)
    return trio.from_thread.run_sync(action, *arguments)
