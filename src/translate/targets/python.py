"""Support code for Python. ../support.h describes the sections."""

# Each library has its own.
from asyncio_toolkit import CANCELLATION, WORDING

__all__ = ["inspect", "threading", "time"]  # only the forms and other files use them

#: import inspect
import inspect

#: import math
import math

#: import random
import random

#: import threading
import threading

#: import time
import time


#: Error
class Error(Exception):
    """A thrown value."""


#: TimedOut
class TimedOut(Error):
    kind = "Timeout"


#: Cancelled
class Cancelled(BaseException):
    """What a cancelled token or handle throws. To the library it is an error like any other."""

    kind = "Cancelled"


#: CANCELLATIONS
CANCELLATIONS = (CANCELLATION, Cancelled)

#: ERRORS
ERRORS = (Exception, BaseExceptionGroup, *CANCELLATIONS)


#: Caught
class Caught(str):
    """The message of an error, which is thrown again as that error."""

    error: BaseException


#: leaves
def leaves(error):
    if not isinstance(error, BaseExceptionGroup):
        return [error]
    return [leaf for member in error.exceptions for leaf in leaves(member)]


#: first_error
def first_error(error):
    """Of a group, the first error that is no cancellation."""
    return min(leaves(error), key=lambda leaf: isinstance(leaf, CANCELLATION))


#: library_message
def library_message(error):
    """The model's words for an error that the library raised."""
    described = repr(error)
    return next((ours for theirs, ours in WORDING.items() if theirs in described), str(error))


#: thrown
def thrown(error):
    """The value that `catch` sees."""
    first = first_error(error)
    if isinstance(first, Error):
        value = first.args[0]
    else:
        value = library_message(first) if isinstance(first, Exception) else "cancelled"
    if isinstance(value, str) and kind_of(error) != "Error":
        value = Caught(value)
        value.error = error
    return value


#: kind_of
def kind_of(error):
    if isinstance(error, BaseExceptionGroup):
        return "ErrorGroup"
    return "Cancelled" if isinstance(error, CANCELLATION) else getattr(error, "kind", "Error")


#: error_of
def error_of(value):
    return value.error if isinstance(value, Caught) else Error(value)


#: show
def show(value, quoted=False):
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return "[" + ", ".join(show(member, True) for member in value) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{show(k, True)}: {show(v, True)}" for k, v in value.items()) + "}"
    return f'"{value}"' if quoted and isinstance(value, str) else str(value)


#: choose
def choose(*values):
    return random.choice(values[0] if len(values) == 1 and isinstance(values[0], list) else values)


#: formatted
def formatted(value, spec):
    return format(value if type(value) in (int, float) else show(value), spec)


#: Record
class Record:
    def __init__(self, fields):
        self.__dict__ = fields

    def __eq__(self, other):
        return isinstance(other, Record) and equal(vars(self), vars(other))

    def __str__(self):
        return "{" + ", ".join(f"{k} = {show(v, True)}" for k, v in vars(self).items()) + "}"


#: field
def field(value, name):
    """A field of a record, or of an error."""
    if not isinstance(value, str):
        return getattr(value, name)
    error = error_of(value)
    if name == "errors":
        failures = [leaf for leaf in leaves(error) if not isinstance(leaf, CANCELLATION)]
        return [thrown(leaf) for leaf in failures or [first_error(error)]]
    return {"kind": kind_of(error), "message": str(value)}[name]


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
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(equal(a[key], b[key]) for key in a)
    return isinstance(a, bool) == isinstance(b, bool) and a == b


#: compare
def compare(a, b):
    if not (isinstance(a, str) and isinstance(b, str)):
        a, b = number(a), number(b)
    return (a > b) - (a < b)


#: items
def items(sequence):
    if isinstance(sequence, dict):
        return list(sequence)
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
    if isinstance(sequence, dict):
        if index not in sequence:
            raise Error("the map has no key " + show(index, True))
        return index
    if not -length(sequence) <= integer(index) < len(sequence):
        noun = "a string" if isinstance(sequence, str) else "a list"
        raise Error(f"index {index} is out of range for {noun} of length {len(sequence)}")
    return index


#: item
def item(sequence, index):
    return sequence[position(sequence, index)]


#: set_item
def set_item(sequence, index, value):
    sequence[index if isinstance(sequence, dict) else position(sequence, index)] = value


#: append
def append(sequence, value):
    items(sequence).append(value)


#: pop
def pop(sequence, index):
    if sequence == []:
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
