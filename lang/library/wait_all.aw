// After Promise.allSettled, and asyncio.gather with return_exceptions=True.
fn wait_all(ops):
  _require("list", ops)
  keep = fn(ending): ending
  settling = []
  for op in ops:
    if _is_watched(op): settling.append(_relay(_settle(op, keep)))
    else: settling.append(_settle(op, keep))
  return join(settling)
