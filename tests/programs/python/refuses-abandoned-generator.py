def numbers():
    try:
        yield 1
    finally:
        print("closed")


kept = numbers()
next(kept)
