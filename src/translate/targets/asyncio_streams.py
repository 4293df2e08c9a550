"""Sockets for asyncio."""

import asyncio

#: import Lock
from asyncio import Lock


#: in_turn
def in_turn(lock: Lock):
    return lock


#: socket_receive
def socket_receive(source, size):
    return asyncio.get_running_loop().sock_recv(source, size)


#: socket_send
def socket_send(sink, data):
    return asyncio.get_running_loop().sock_sendall(sink, data)


#: socket_accept
async def socket_accept(listening):
    accepted, _ = await asyncio.get_running_loop().sock_accept(listening)
    return accepted


#: socket_connect
def socket_connect(fresh, address):
    return asyncio.get_running_loop().sock_connect(fresh, address)
