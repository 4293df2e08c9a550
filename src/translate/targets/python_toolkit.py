"""The toolkit for Python, where it is the same in every library."""

import threading
import time

# Each library has its own.
from asyncio_toolkit import Event, checkpoint, new_promise, on_loop
from python import Cancelled, Error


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

    def __aiter__(self):
        return self


#: BaseToken
class BaseToken:
    def __init__(self):
        self.cancelled = Event()

    def cancel(self):
        self.cancelled.set()

    def check(self):
        if self.cancelled.is_set():
            raise Cancelled()

    def wait(self):
        return self.cancelled.wait()


#: new_shared_promise
def new_shared_promise():
    resolve, promise = new_promise()
    return [lambda value=None: on_loop(resolve, value), promise]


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
