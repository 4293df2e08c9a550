// Takes the item out of the list, and says whether it was there.
fn _remove(items, item):
  for i in range(len(items)):
    if items[i] == item:
      items.pop(i)
      return true
  return false
