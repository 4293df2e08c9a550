// `heapq`. The items move as in CPython, since a program may print the list.

heapq____name__ = "heapq"

// Moves the item at `place` towards the root at `top`, past the parents that are greater.
fn py_heap_rise(heap, top, place):
  item = heap[place]
  while place > top and py_less(item, heap[(place - 1) / 2]):
    heap[place] = heap[(place - 1) / 2]
    place = (place - 1) / 2
    heap[place] = item

// Moves the item at `top` down to a leaf by way of the smaller children, and then up to its place.
fn py_heap_sink(heap, top):
  place = top
  while 2 * place + 1 < len(heap):
    child = 2 * place + 1
    if child + 1 < len(heap) and not py_less(heap[child], heap[child + 1]): child += 1
    heap[place], heap[child] = heap[child], heap[place]
    place = child
  py_heap_rise(heap, top, place)

fn py_heap(heap):
  if not _is(heap, "list"): _refuse("a heap that is no list")
  return heap

fn heapq__heappush(heap, item):
  py_heap(heap).append(item)
  py_heap_rise(heap, 0, len(heap) - 1)

fn heapq__heappop(heap):
  if not py_heap(heap): throw py_error(builtins__IndexError, "index out of range")
  least = heap.pop()
  if heap:
    least, heap[0] = heap[0], least
    py_heap_sink(heap, 0)
  return least

fn heapq__heapify(heap):
  for top in range(len(py_heap(heap)) / 2 - 1, -1, -1): py_heap_sink(heap, top)

fn py_first_sorted(count, iterable, key, reverse):
  items = py_sort(py_list(iterable), key, reverse)
  return _slice(items, 0, py_index(count) > 0 and py_clamp(count, len(items), 0, 0) or 0)

fn heapq__nsmallest(n, iterable, key = none): return py_first_sorted(n, iterable, key, false)
fn heapq__nlargest(n, iterable, key = none): return py_first_sorted(n, iterable, key, true)
