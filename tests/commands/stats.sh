#!/bin/sh
# `run --stats`.
. "$(dirname "$0")/../lib.sh"

cat >naps.aw <<'END'
async fn nap():
  await sleep(1)
async fn main():
  a = spawn nap(); b = spawn nap(); c = spawn nap()
  await sleep(2)
  print("done")
END

test_case "the counts go to standard error"
run "$AWAITLAB" run naps.aw -p asyncio --stats
expect_stdout "done"
expect_stderr_has "tasks        4
polls        8
wake-ups     4
queue depth  3 at most"
expect_stderr_has "worker 0     8 polls, busy for 0 s"

test_case "a task that starts eagerly is polled without being queued"
run "$AWAITLAB" run naps.aw -p js --set usual-timers=by-origin --stats --json
expect_stdout_has '"stats": {"tasks": 4, "polls": 8, "wake_ups": 4, '
expect_stderr ""

test_case "operands that run inside a task are not tasks"
printf 'async fn main():\n  await join(sleep(1), sleep(2))\n' >join.aw
run "$AWAITLAB" run join.aw -p tokio --stats
expect_stderr_has "tasks        1
polls        3
wake-ups     2"
expect_stderr_has "worker 4     0 polls"

test_case "a blocked thread is busy"
printf 'async fn main():\n  block(2)\n  await spawn_blocking(fn(): block(3))\n' >block.aw
run "$AWAITLAB" run block.aw -p asyncio --stats
expect_stderr_has "worker 0     2 polls, busy for 2 s
worker 1     1 poll, busy for 3 s (of the blocking pool)"

test_case "a callback that waits for its timer is not in the queue"
printf 'async fn main():\n  for i in range(3): after(i + 1, fn(): print(i))\n' >timers.aw
run "$AWAITLAB" run timers.aw -p js --stats
expect_stderr_has "queue depth  1 at most"
