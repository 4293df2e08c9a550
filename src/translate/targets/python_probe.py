"""What a Python program reports to `verify`. ../../verify/record.h describes it."""

import time

from python import Error, show, thrown
from python_streams import connect_to, listen_on

#: import os
import os

#: import sys
import sys

#: import weakref
import weakref

#: record
began = 0.0


def record(kind, text=""):
    data = text.encode(errors="surrogateescape")
    micros = (time.monotonic() - began) * 1e6
    os.write(1, b"%s %d %d %s\n" % (kind.encode(), micros, len(data), data))


#: current_instant
instants = {0.0}


def current_instant():
    reached = (time.monotonic() - began + 0.01) / float(sys.argv[1])
    return max(instant for instant in instants.copy() if instant <= reached)


#: scaled
def scaled(seconds):
#: scaled with current_instant
    instants.add(round(current_instant() + seconds, 9))
#: scaled
    seconds *= float(sys.argv[1])
    record("T", repr(seconds))
    return seconds


#: timed
async def timed(wait, seconds, *rest):
    """Reports the timer when it is set, which is not before the coroutine starts."""
    return await wait(scaled(seconds), *rest)


#: is_listening
private_ports: weakref.WeakValueDictionary = weakref.WeakValueDictionary()


def is_listening(port):
    return port in private_ports and private_ports[port].socket is not None


#: listen_privately
def listen_privately(port):
    port = port or next(free for free in range(49152, 65536) if not is_listening(free))
    if is_listening(port):
        raise Error("cannot listen: the port is in use")
    private_ports[port] = listener = listen_on(0)
    listener.port = port
    return listener


#: connect_privately
async def connect_privately(port):
    if not is_listening(port):
        raise Error("cannot connect: the connection was refused")
    return await connect_to(*private_ports[port].socket.getsockname())


#: serve
def serve(programs):
    """Gives each run a process of its own, which ends without finalizers."""
    global began
    for index in sys.argv[2:]:
        if os.fork() == 0:
            began = time.monotonic()
            record("B")
            try:
                programs[int(index)]()
                record("O")
            except BaseException as error:
                record("E", show(thrown(error)))
            os._exit(0)
        if os.wait()[1] != 0:
            sys.exit(1)
