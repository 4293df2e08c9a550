"""Sockets for Trio."""

import contextlib

import trio

#: import Lock
from trio import Lock


#: in_turn
@contextlib.asynccontextmanager
async def in_turn(lock: Lock):
    """Holds the lock, and is one checkpoint: if nothing waited, it gives way after letting go."""
    await trio.lowlevel.checkpoint_if_cancelled()
    task = trio.lowlevel.current_task()
    task.custom_sleep_data = lock  # Trio clears this when the task wakes
    try:
        lock.acquire_nowait()
    except trio.WouldBlock:
        await lock.acquire()
    try:
        yield
    finally:
        lock.release()
    if task.custom_sleep_data is lock:
        await trio.lowlevel.cancel_shielded_checkpoint()


#: when_ready
async def when_ready(wait, source, operation, *arguments):
    while True:
        try:
            return operation(*arguments)
        except BlockingIOError:
            await wait(source)


#: socket_receive
def socket_receive(source, size):
    return when_ready(trio.lowlevel.wait_readable, source, source.recv, size)


#: socket_send
async def socket_send(sink, data):
    while data:
        data = data[await when_ready(trio.lowlevel.wait_writable, sink, sink.send, data) :]


#: socket_accept
async def socket_accept(listening):
    accepted, _ = await when_ready(trio.lowlevel.wait_readable, listening, listening.accept)
    return accepted


#: socket_connect
def socket_connect(fresh, address):
    return trio.socket.from_stdlib_socket(fresh).connect(address)
