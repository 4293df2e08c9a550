// A new list of the items in order. The sort is stable. It is not the algorithm of any runtime, so
// the calls of `is_less` come in another order than there.
fn sorted_by(items, is_less):
  if len(items) < 2: return _slice(items, 0, len(items))
  middle = len(items) / 2
  left = sorted_by(_slice(items, 0, middle), is_less)
  right = sorted_by(_slice(items, middle, len(items)), is_less)
  merged, i, j = [], 0, 0
  while i < len(left) and j < len(right):
    if is_less(right[j], left[i]):
      merged.append(right[j])
      j += 1
    else:
      merged.append(left[i])
      i += 1
  return merged + _slice(left, i, len(left)) + _slice(right, j, len(right))
