items = []
items.append(items)
print(items)
