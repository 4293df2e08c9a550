import asyncio
from contextvars import ContextVar

runs = ContextVar("runs", default=0)


async def count():
    runs.set(runs.get() + 1)


with asyncio.Runner() as runner:
    runner.run(count())
    runner.run(count())
