"""Support code for Python. ../support.h describes the sections."""

from asyncio_toolkit import WORDING  # each library has its own

__all__ = ["inspect", "threading", "time"]  # only the forms and other files use them

#: import inspect
import inspect

#: import math
import math

#: import threading
import threading

#: import time
import time


#: Error
class Error(Exception):
    """A thrown value."""


#: Cancellation
class Cancellation(str):
    """The text "cancelled", which is thrown again as the cancellation that it came from."""

    error: BaseException


#: library_message
def library_message(error):
    """The model's words for an error that the library raised."""
    described = repr(error)
    return next((ours for theirs, ours in WORDING.items() if theirs in described), str(error))


#: thrown
def thrown(error):
    """The value that `catch` sees."""
    if isinstance(error, BaseExceptionGroup):
        values = [thrown(member) for member in error.exceptions]
        return next((v for v in values if not isinstance(v, Cancellation)), values[0])
    if isinstance(error, Exception):
        return error.args[0] if isinstance(error, Error) else library_message(error)
    value = Cancellation("cancelled")
    value.error = error
    return value


#: error_of
def error_of(value):
    return value.error if isinstance(value, Cancellation) else Error(value)


#: show
def show(value, quoted=False):
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return "[" + ", ".join(show(member, True) for member in value) + "]"
    return f'"{value}"' if quoted and isinstance(value, str) else str(value)


#: started
def started(op):
    return op() if callable(op) else op


#: number
def number(value):
    if type(value) not in (int, float):
        raise Error("expected a number")
    return value


#: integer
def integer(value):
    if type(value) is not int:
        raise Error("expected an integer")
    return value


#: to_int
def to_int(value):
    try:
        return int(value if isinstance(value, (str, bool)) else number(value))
    except ValueError:
        raise Error(f'cannot read "{value}" as an integer') from None


#: negate
def negate(value):
    return -number(value)


#: add
def add(a, b):
    if isinstance(a, str) or isinstance(b, str):
        return show(a) + show(b)
    if isinstance(a, list) and isinstance(b, list):
        return a + b
    return number(a) + number(b)


#: calculate
def calculate(a, operator, b):
    """Division and remainder truncate, where Python's own round down."""
    a, b = number(a), number(b)
    if operator in "-*":
        return a - b if operator == "-" else a * b
    if b == 0:
        raise Error("division by zero")
    if isinstance(a, float) or isinstance(b, float):
        return a / b if operator == "/" else math.fmod(a, b)
    quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    return quotient if operator == "/" else a - quotient * b


#: equal
def equal(a, b):
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(equal, a, b))
    return isinstance(a, bool) == isinstance(b, bool) and a == b


#: compare
def compare(a, b):
    if not (isinstance(a, str) and isinstance(b, str)):
        a, b = number(a), number(b)
    return (a > b) - (a < b)


#: items
def items(sequence):
    if not isinstance(sequence, (list, str)):
        raise Error("expected a list or a string")
    return sequence


#: contains
def contains(sequence, value):
    if isinstance(sequence, str):
        return value in sequence
    return any(equal(member, value) for member in items(sequence))


#: length
def length(sequence):
    return len(items(sequence))


#: position
def position(sequence, index):
    if not -length(sequence) <= integer(index) < len(sequence):
        noun = "a string" if isinstance(sequence, str) else "a list"
        raise Error(f"index {index} is out of range for {noun} of length {len(sequence)}")
    return index


#: item
def item(sequence, index):
    return sequence[position(sequence, index)]


#: set_item
def set_item(sequence, index, value):
    sequence[position(sequence, index)] = value


#: append
def append(sequence, value):
    items(sequence).append(value)


#: pop
def pop(sequence, index):
    if not items(sequence):
        raise Error("cannot pop from an empty list")
    return sequence.pop(position(sequence, index))


#: unpack
def unpack(sequence, count):
    if length(sequence) != count:
        raise Error("wrong number of values to unpack")
    return list(sequence)


#: numbers
def numbers(*bounds):
    return list(range(*map(integer, bounds)))
