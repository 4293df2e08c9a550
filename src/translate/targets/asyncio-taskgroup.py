"""Support code for asyncio with task groups."""

import asyncio

from python import Cancellation, Error, library_message


#: start_in
def start_in(group, op):
    return op if asyncio.isfuture(op) else group.create_task(op)


#: override thrown
def thrown(error):
    """The value that `catch` sees. A group of errors has no cancellation among them."""
    if isinstance(error, BaseExceptionGroup):
        return thrown(error.exceptions[0])
    if isinstance(error, asyncio.CancelledError):
        value = Cancellation("cancelled")
        value.error = error
        return value
    return error.args[0] if isinstance(error, Error) else library_message(error)
