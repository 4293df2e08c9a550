import contextlib
import sys


class AppError(Exception):
    def __init__(self, code, text):
        super().__init__(text)
        self.code = code


def attempt(action):
    try:
        result = action()
    except (KeyError, IndexError) as error:
        print("lookup", error, error.args)
    except AppError as error:
        print("app", error.code, error, repr(error), repr(error.__cause__), error.__suppress_context__)
    except Exception as error:
        print("other", repr(error), repr(error.__context__))
    else:
        return result
    finally:
        print("finally")


def translate():
    try:
        int("x")
    except ValueError as error:
        raise AppError(7, "bad input") from error


def while_handling():
    try:
        raise OSError
    except OSError:
        raise RuntimeError("second", 2)


def in_finally():
    try:
        raise TimeoutError("late")
    finally:
        assert 1 > 2, "arithmetic"


def again():
    try:
        {}["key"]
    except LookupError:
        print("passing it on")
        raise


def not_an_exception():
    raise "text"


for action in [lambda: 5, translate, while_handling, in_finally, again, not_an_exception]:
    print(attempt(action))


class Resource:
    def __init__(self, name, swallows=False):
        self.name, self.swallows = name, swallows

    def __enter__(self):
        print("enter", self.name)
        return self.name

    def __exit__(self, kind, error, traceback):
        print("exit", self.name, kind, error, traceback is None)
        return self.swallows


@contextlib.contextmanager
def announced(name):
    print("begin", name)
    try:
        yield name.upper()
    except KeyError:
        print("recovered")
    finally:
        print("end", name)


def leave_early():
    for attempt in range(3):
        with Resource("loop"):
            if attempt == 0:
                continue
            return attempt


with Resource("outer", True) as outer, Resource("inner"):
    raise ValueError(outer)
print(leave_early())
with announced("a") as name:
    raise KeyError(name)
with contextlib.suppress(ZeroDivisionError), contextlib.ExitStack() as stack:
    stack.enter_context(announced("b"))
    stack.callback(print, "callback")
    1 / 0
try:
    with 5:
        pass
except TypeError as error:
    print(error)
try:
    print(error)
except NameError as unbound:
    print(unbound)

print("to standard error", file=sys.stderr)
sys.stdout.write("written\n")
try:
    sys.exit(0)
finally:
    print("leaving")
print("not reached")
