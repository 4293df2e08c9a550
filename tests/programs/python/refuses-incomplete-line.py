total = 1 +
print(2)
