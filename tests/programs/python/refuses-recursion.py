def depth(n):
    return n and depth(n - 1) + 1


print(depth(900))
print(depth(5000))
