"""Support code for asyncio with task groups."""

import asyncio


#: start_in
def start_in(group, op):
    return op if asyncio.isfuture(op) else group.create_task(op)
