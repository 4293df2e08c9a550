"""The toolkit for asyncio."""

import asyncio
import inspect
import threading

from python import Cancelled
from python_toolkit import BaseToken, Members

__all__ = ["CANCELLATION", "Event"]  # for the files that both libraries share

#: import Event
from asyncio import Event

#: import CANCELLATION
from asyncio import CancelledError as CANCELLATION

#: WORDING
WORDING = {
    "QueueShutDown": "the channel is closed",
    "Lock is not acquired": "semaphore full",
    "released too many times": "semaphore full",
    "notify on un-acquired": "cannot notify on a condition that is not acquired",
    "wait on un-acquired": "cannot wait on a condition that is not acquired",
    "QueueFull": "the queue is full",
    "QueueEmpty": "the queue is empty",
    "task_done": "task_done() was called more often than items were put",
    "TaskGroup": "the task group is shutting down",
}


#: checkpoint
def checkpoint():
    return asyncio.sleep(0)


#: channel
class ChannelEnd:
    """Either end of a queue, which is shut down when the last reference to an end goes."""

    def __init__(self, queue):
        self.queue = queue

    async def send(self, value):
        await self.queue.put(value)

    def __aiter__(self):
        return self

    async def __anext__(self):
        try:
            return await self.queue.get()
        except asyncio.QueueShutDown:
            raise StopAsyncIteration from None

    def close(self):
        self.queue.shutdown()

    __del__ = close


def channel(room):
    assert room > 0, "an asyncio queue cannot be without room"
    queue = asyncio.Queue(room)
    return [ChannelEnd(queue), ChannelEnd(queue)]


#: Group
class Group(Members):
    """A TaskGroup, whose results can be taken as its tasks end."""

    def __init__(self, group):
        super().__init__()
        self.group = group
        self.finished = asyncio.Queue()

    def spawn(self, op):
        task = self.group.create_task(op)
        task.add_done_callback(self.finished.put_nowait)
        return self.add(task)

    def cancel(self):
        for task in self.tasks:
            task.cancel()

    async def __anext__(self):
        if self.untaken == 0:
            raise StopAsyncIteration
        task = await self.finished.get()
        self.untaken -= 1
        return task.result()


#: Token
class Token(BaseToken):
    def __init__(self):
        super().__init__()
        self.sleeps = []

    def cancel(self):
        for sleep in self.sleeps:
            if not sleep.done():
                sleep.set_exception(Cancelled())
        super().cancel()

    def sleep(self, seconds):
        self.check()
        if seconds <= 0:
            return asyncio.sleep(0)
        self.sleeps = [sleep for sleep in self.sleeps if not sleep.done()] + [timer_future(seconds)]
        return self.sleeps[-1]


#: timer_future
def timer_future(seconds):
    loop = asyncio.get_running_loop()
    due = loop.create_future()
    loop.call_later(seconds, lambda: due.done() or due.set_result(None))
    return due


#: new_promise
def new_promise():
    future = asyncio.get_running_loop().create_future()

    def resolve(value=None):
        if not future.done():
            future.set_result(value)

    return [resolve, future]


#: Callback
class Callback(asyncio.Future):
    """The result of a function that the loop will call. An async function is run as a task."""

    def __init__(self, function):
        super().__init__()
        self.function = function
        self.work = None

    def call(self, *sources):
        if self.cancelled():
            return
        try:
            result = self.function(*[source.result() for source in sources])
        except BaseException as error:
            return self.fail(error)
        if inspect.iscoroutinefunction(self.function):
            self.work = asyncio.create_task(result)
            self.work.add_done_callback(self.follow)
        elif not self.cancelled():
            self.set_result(result)

    def follow(self, task):
        try:
            self.set_result(task.result())
        except BaseException as error:
            self.fail(error)

    def fail(self, error):
        if isinstance(error, asyncio.CancelledError) or self.cancelled():
            super().cancel()
        else:
            self.set_exception(error)

    def cancel(self, msg=None):
        return (self.work or super()).cancel(msg)


#: call_after
def call_after(seconds, function):
    callback = Callback(function)
    asyncio.get_running_loop().call_later(seconds, callback.call)
    return callback


#: call_then
def call_then(source, function):
    callback = Callback(function)
    source.add_done_callback(callback.call)
    return callback


#: run_blocking
def run_blocking(work):
    global main_loop
    main_loop = asyncio.get_running_loop()
    return main_loop.run_in_executor(None, work)


#: on_loop
def on_loop(action, *arguments):
    async def act():
        return action(*arguments)

    if threading.current_thread() is threading.main_thread():
        return action(*arguments)
    return asyncio.run_coroutine_threadsafe(act(), main_loop).result()


#: without_result
async def without_result(wait):
    """asyncio's wait() and acquire() give True, where the program's give none."""
    await wait
