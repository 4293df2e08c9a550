import contextlib

print("before")
try:
    with contextlib.suppress(OSError):
        raise ValueError("boom")
except KeyError:
    pass
