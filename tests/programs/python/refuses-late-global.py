def bump():
    print(count)
    global count
