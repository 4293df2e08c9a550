def recover():
    try:
        raise ValueError
    except ValueError as error:
        print(repr(error.__context__))


try:
    1 / 0
except ZeroDivisionError:
    recover()
