// After asyncio.wait_for and trio.fail_after.
async fn fail_after(seconds, op):
  _require("seconds", seconds)
  _require("operation", op)

  // No operation can give this function, so it marks the timeout.
  fn expired(): pass

  result = await timeout(seconds, op, expired)
  if result == expired: throw Timeout("timed out")
  return result
