async fn consume(q):
  for i in range(3):
    print(await q.get())
    q.task_done()

async fn main():
  queue = queue(n = 1)
  consumer = spawn consume(queue)
  for word in ["a", none, "c"]: await queue.put(word)
  await queue.join()
  queue.put_nowait(1)
  print(queue.size(), queue.full(), try queue.put_nowait(2) catch e -> e)
  print(queue.get_nowait(), queue.empty(), try queue.get_nowait() catch e -> e)
  queue.task_done()
  print(try queue.task_done() catch e -> "too often")
  await consumer

// expect: a none c "1 true the queue is full" "1 true the queue is empty" "too often"
