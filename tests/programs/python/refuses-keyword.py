print(len(value=[]))
