// asyncio's queues. A waiter is an event. One that is woken tries again, so a newcomer can overtake it.

asyncio__Queue = py_class("asyncio.queues", "Queue", _members("Queue"), OBJECT)
asyncio__LifoQueue = py_class("asyncio.queues", "LifoQueue", _members("LifoQueue"), asyncio__Queue)
asyncio__PriorityQueue = py_class("asyncio.queues", "PriorityQueue", _members("PriorityQueue"), asyncio__Queue)

asyncio__QueueEmpty = py_exception_class("asyncio.queues", "QueueEmpty", builtins__Exception)
asyncio__QueueFull = py_exception_class("asyncio.queues", "QueueFull", builtins__Exception)
asyncio__QueueShutDown = py_exception_class("asyncio.queues", "QueueShutDown", builtins__Exception)

// `add(items, item)` and `take(items)` give the queue its order.
fn new_queue(cls, maxsize, add, take):
  if not _is(maxsize, "int float"): _refuse("a queue whose maxsize is a " + py_type_name(maxsize))
  return {items = [], cls = cls, maxsize = maxsize, add = add, take = take, getters = [], putters = [],
          unfinished = 0, finished = none, is_shut_down = false, loop = none}

fn add_last(items, item): items.append(item)

fn Queue____new__(cls, maxsize = 0): return new_queue(cls, maxsize, add_last, fn(items): items.pop(0))

fn LifoQueue____new__(cls, maxsize = 0): return new_queue(cls, maxsize, add_last, fn(items): items.pop())

fn PriorityQueue____new__(cls, maxsize = 0): return new_queue(cls, maxsize, heapq__heappush, heapq__heappop)

fn Queue____class_getitem__(cls, item): return cls

fn Queue__maxsize(owner): return owner.maxsize

fn Queue__qsize(self): return len(self.items)

fn Queue__empty(self): return not self.items

fn Queue__full(self): return self.maxsize > 0 and len(self.items) >= self.maxsize

fn Queue__put_nowait(self, item):
  if self.is_shut_down: throw py_error(asyncio__QueueShutDown)
  if Queue__full(self): throw py_error(asyncio__QueueFull)
  self.add(self.items, item)
  self.unfinished += 1
  if self.getters: wake_waiters(self.getters, 1)

fn Queue__get_nowait(self):
  if not self.items: throw py_error(self.is_shut_down and asyncio__QueueShutDown or asyncio__QueueEmpty)
  item = self.take(self.items)
  if self.putters: wake_waiters(self.putters, 1)
  return item

// Waits in a line of the queue for as long as `is_blocked(self)`.
fn wait_in_line(self, line, is_blocked):
  while is_blocked(self):
    if self.is_shut_down: throw py_error(asyncio__QueueShutDown)
    bind_to_loop(self)
    turn, is_waiting = event(), true
    line.append(turn)
    // A waiter that is cancelled after it was woken passes its turn on.
    defer is_waiting and not _remove(line, turn) and not is_blocked(self) and wake_waiters(line, 1)
    await turn.wait()
    is_waiting = false

async fn Queue__put(self, item):
  if Queue__full(self): wait_in_line(self, self.putters, Queue__full)
  Queue__put_nowait(self, item)

fn take_from_queue(self):
  if not self.items: wait_in_line(self, self.getters, Queue__empty)
  return Queue__get_nowait(self)

async fn Queue__get(self): return take_from_queue(self)

fn finish_items(self, count):
  self.unfinished -= count
  if self.unfinished > 0 or not self.finished: return
  finished, self.finished = self.finished, none
  finished.set()

fn Queue__task_done(self):
  if self.unfinished == 0: throw py_error(builtins__ValueError, "task_done() called too many times")
  finish_items(self, 1)

async fn Queue__join(self):
  if self.unfinished == 0: return
  if not self.finished: self.finished = event()
  await self.finished.wait()

fn Queue__shutdown(self, immediate = false):
  self.is_shut_down = true
  if py_truth(immediate):
    count, self.items = len(self.items), []
    if count > self.unfinished: count = self.unfinished
    finish_items(self, count)
  wake_waiters(self.getters, len(self.getters))
  wake_waiters(self.putters, len(self.putters))

// Its repr has an address.
fn Queue____str__(self):
  text = "<" + self.cls.name + " maxsize=" + py_repr(self.maxsize)
  if self.items: text += " _queue=" + py_repr(self.items)
  if self.getters: text += " _getters[" + len(self.getters) + "]"
  if self.putters: text += " _putters[" + len(self.putters) + "]"
  if self.unfinished: text += " tasks=" + self.unfinished
  return text + (self.is_shut_down and " shutdown>" or ">")
