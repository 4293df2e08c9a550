"""The toolkit for asyncio."""

import asyncio
import threading

from python import Error
from python_toolkit import BaseToken, Members, called_back, passed_on

__all__ = ["Event"]  # for python_toolkit.py

#: import Event
from asyncio import Event


#: checkpoint
def checkpoint():
    return asyncio.sleep(0)


#: Channel
class Channel:
    def __init__(self, room):
        assert room > 0, "an asyncio queue cannot be without room"
        self.queue = asyncio.Queue(room)
        self.close = self.queue.shutdown

    async def put(self, value):
        try:
            await self.queue.put(value)
        except asyncio.QueueShutDown:
            raise Error("the channel is closed") from None

    async def get(self):
        try:
            return await self.queue.get()
        except asyncio.QueueShutDown:
            raise StopAsyncIteration from None


#: Group
class Group(Members):
    """A TaskGroup, whose results can be taken as its tasks end."""

    def __init__(self, group):
        super().__init__()
        self.group = group
        self.finished = asyncio.Queue()

    def spawn(self, op):
        try:
            task = self.group.create_task(op)
        except RuntimeError:
            raise Error("the task group is shutting down") from None
        task.add_done_callback(self.finished.put_nowait)
        return self.add(task)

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
                sleep.set_exception(Error("cancelled"))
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


#: call_after
def call_after(seconds, callback):
    async def run():
        await timer_future(seconds)
        return await called_back(callback)

    return asyncio.Task(run(), loop=asyncio.get_running_loop(), eager_start=True)


#: call_then
def call_then(source, callback):
    """Takes its place among the waiters at once, but never calls back at once."""
    loop = asyncio.get_running_loop()
    return asyncio.Task(passed_on(source, callback), loop=loop, eager_start=not source.done())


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
