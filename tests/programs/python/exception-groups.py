def group():
    inner = ExceptionGroup("inner", [ValueError(2), KeyError("k")])
    return ExceptionGroup("outer", [ValueError(1), inner, OSError()])


print(group(), group().message, len(group().exceptions), group().split(ValueError), group().subgroup(TypeError))
print(type(BaseExceptionGroup("b", [ValueError()])).__name__, repr(BaseExceptionGroup("b", [KeyboardInterrupt()])))

try:
    raise group()
except* ValueError as errors:
    print("values", repr(errors))
except* (KeyError, OSError) as errors:
    print("others", repr(errors))


def partly():
    try:
        raise group()
    except* ValueError:
        print("only values")


def again():
    try:
        raise group()
    except* ValueError:
        raise
    except* KeyError:
        pass


def replaced():
    try:
        raise group()
    except* ValueError:
        raise TypeError("new")


def naked():
    try:
        raise ValueError("alone")
    except* ValueError as errors:
        print(repr(errors), errors.exceptions)
        raise


def unmatched():
    try:
        raise ValueError("alone")
    except* KeyError:
        pass


for action in [partly, again, replaced, naked, unmatched]:
    try:
        action()
    except Exception as error:
        print(action.__name__, repr(error))

try:
    try:
        naked()
    except* KeyError:
        pass
except ExceptionGroup as copy:
    print(repr(copy))
