"""Sockets for Trio."""

import contextlib
import socket

import trio

#: import Lock
from trio import Lock


#: in_turn
@contextlib.asynccontextmanager
async def in_turn(lock: Lock):
    """Holds the lock with no checkpoint of its own, since the operation has one."""
    try:
        lock.acquire_nowait()
    except trio.WouldBlock:
        await lock.acquire()
    try:
        yield
    finally:
        lock.release()


#: socket_receive
def socket_receive(source, size):
    return trio.socket.from_stdlib_socket(source).recv(size)


#: socket_send
async def socket_send(sink, data):
    while data:
        data = data[await trio.socket.from_stdlib_socket(sink).send(data) :]


#: socket_accept
async def socket_accept(listening):
    accepted, _ = await trio.socket.from_stdlib_socket(listening).accept()
    return socket.socket(fileno=accepted.detach())


#: socket_connect
def socket_connect(fresh, address):
    return trio.socket.from_stdlib_socket(fresh).connect(address)
