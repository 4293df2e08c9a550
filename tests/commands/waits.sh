#!/bin/sh
# What a task is said to wait for is what it does wait for.
. "$(dirname "$0")/../lib.sh"

test_case "a task that only gives way waits for its turn, and not for the channel or the lock"
cat >prompt.aw <<'END'
async fn main():
  tx, rx = channel(9)
  await tx.send(1)
  await rx.recv()
  async with mutex(): pass
END
for profile in trio js; do
    run "$AWAITLAB" trace prompt.aw -p "$profile"
    expect_equal "$(grep -o 'wait for .*' "$STDOUT" | sort | uniq -c | xargs)" \
        "3 wait for its next turn"
done

test_case "a send waits for room in a full channel, and for a receiver where there is no room at all"
for capacity in 0 1; do
    printf 'async fn main():\n  tx, rx = channel(%d)\n  while true: await tx.send(1)\n' \
        "$capacity" >"send$capacity.aw"
done
run "$AWAITLAB" run send0.aw -p asyncio
expect_stderr_has "main waits at line 3 for a receiver to take its value"
run "$AWAITLAB" run send1.aw -p asyncio
expect_stderr_has "main waits at line 3 for room in a full channel"

test_case "a receiver behind one that a value is kept for waits for its turn"
cat >behind.aw <<'END'
async fn main():
  tx, rx = channel(9)
  first = spawn rx.recv()
  await sleep(1)
  await tx.send(1)
  await timeout(1, rx.recv())
END
run "$AWAITLAB" trace behind.aw -p tokio-current-thread
expect_stdout_has "its turn to receive"
