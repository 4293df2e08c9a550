// After Promise.allSettled, and asyncio.gather with return_exceptions=True.
fn wait_all(ops):
  settling = []
  for op in ops:
    settling.append(_settle(op, fn(ending): ending))
  return join(settling)
