"""The toolkit for Python, where it is the same in every library."""

import threading
import time

# Each library has its own.
from asyncio_toolkit import Channel, Event, checkpoint, on_loop
from python import Error

#: import inspect
import inspect


#: Members
class Members:
    """The tasks of a group, and how many of their results have yet to be taken."""

    def __init__(self):
        self.tasks = []
        self.untaken = 0

    def add(self, task):
        self.tasks.append(task)
        self.untaken += 1
        return task

    def cancel(self):
        for task in self.tasks:
            task.cancel()

    def __aiter__(self):
        return self


#: channel
class ChannelEnd:
    """Either end of a channel. It closes the channel when its last reference goes."""

    def __init__(self, queue):
        self.queue = queue

    def send(self, value):
        return self.queue.put(value)

    def __aiter__(self):
        return self

    def __anext__(self):
        return self.queue.get()

    def close(self):
        self.queue.close()

    __del__ = close


def channel(room):
    queue = Channel(room)
    return [ChannelEnd(queue), ChannelEnd(queue)]


#: BaseToken
class BaseToken:
    def __init__(self):
        self.cancelled = Event()

    def cancel(self):
        self.cancelled.set()

    def check(self):
        if self.cancelled.is_set():
            raise Error("cancelled")

    def wait(self):
        return self.cancelled.wait()


#: called_back
async def called_back(callback, *arguments):
    result = callback(*arguments)
    return await result if inspect.iscoroutinefunction(callback) else result


#: passed_on
async def passed_on(source, callback):
    return await called_back(callback, await source)


#: Promise
class Promise:
    """A value that is given once. Unlike a future, it outlives a waiter's cancellation."""

    def __init__(self):
        self.resolved = Event()
        self.value = None

    def resolve(self, value=None):
        if not self.done():
            self.value = value
            self.resolved.set()

    def done(self):
        return self.resolved.is_set()

    def __await__(self):
        yield from self.resolved.wait().__await__()
        return self.value


#: new_promise
def new_promise():
    promise = Promise()
    return [promise.resolve, promise]


#: new_shared_promise
def new_shared_promise():
    promise = Promise()
    return [lambda value=None: on_loop(promise.resolve, value), promise]


#: Ready
class Ready:
    def __init__(self, value):
        self.value = value


#: PENDING
PENDING = object()


#: poll_until_ready
class Waker:
    woken: Event

    def wake(self):
        self.woken.set()


async def poll_until_ready(poll):
    waker = Waker()
    while True:
        waker.woken = Event()
        result = poll(waker)
        if isinstance(result, Ready):
            return result.value
        if result is not PENDING:
            raise Error("a poll function must return ready(value) or pending")
        await (checkpoint() if waker.woken.is_set() else waker.woken.wait())


#: program_clock
PROGRAM_START = time.monotonic()


def program_clock():
    return time.monotonic() - PROGRAM_START


#: thread_number
thread_numbers = {threading.get_ident(): 0}


def thread_number():
    return thread_numbers.setdefault(threading.get_ident(), len(thread_numbers))
