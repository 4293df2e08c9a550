"""Support code for asyncio with eager tasks."""

import asyncio


#: eager_loop
def eager_loop():
    loop = asyncio.new_event_loop()
    loop.set_task_factory(asyncio.eager_task_factory)
    return loop
