#!/bin/sh
. "$(dirname "$0")/../lib.sh"

# printers COUNT: that many tasks, each of which prints one line.
printers() {
    cat <<END
async fn say(n): print(n)
async fn main():
  tasks = []
  for n in range($1): tasks.append(spawn say(n))
  for task in tasks: await task
END
}
printers 3 >three.aw
printers 16 >many.aw

test_case "every outcome is listed, the default first, and its schedule replays it"
run "$AWAITLAB" explore three.aw -p tokio
expect_status 0
expect_stdout_has "6 outcomes under tokio."
expect_stdout_has "Complete: all schedules explored, with strict timers and 4 workers"
cp "$STDOUT" listing
expect grep -q '^    --schedule v2:tokio:[0-9a-f]\{8\}$' listing
expect_equal "$(sed -n 's/^ *--schedule //p' listing | while read -r schedule; do
    "$AWAITLAB" run three.aw -p tokio --schedule "$schedule" | xargs
done)" "$(grep '^. . .$' listing)"
expect_equal "$(grep '^. . .$' listing | sort -u | wc -l)" 6

test_case "--max-outcomes shortens the list and not the count"
run "$AWAITLAB" explore three.aw -p tokio --max-outcomes 2 --json
expect_stdout_has '"complete": true'
expect_stdout_has '"count": 6'
expect_equal "$(grep -o '"output"' "$STDOUT" | wc -l)" 2

test_case "--find answers where the whole set is too large"
run "$AWAITLAB" explore many.aw -p tokio --find "$(seq -s ' ' 15 -1 0)" --json
expect_status 0
expect_stdout_has '"count": 1,'
run "$AWAITLAB" explore three.aw -p asyncio --find "2 1 0"
expect_status 1
expect_stdout_has "No outcome with that output"

test_case "loose timers add outcomes"
run "$AWAITLAB" explore "$ROOT/tests/programs/timers.aw" -p tokio --timers loose
expect_stdout_has "6 outcomes"
expect_stdout_has "loose timers"

test_case "a limit marks the answer incomplete"
run "$AWAITLAB" explore many.aw -p tokio --max-states 50
expect_status 3
expect_stdout_has "Incomplete: stopped by the limit on states (--max-states)"
run "$AWAITLAB" explore many.aw -p tokio --max-states 50 --json
expect_stdout_has '"complete": false, "limit": "states"'

test_case "Ctrl-C gives what was found so far"
printers 40 >huge.aw
run timeout --preserve-status --foreground -s INT 1 "$AWAITLAB" explore huge.aw -p tokio \
    --max-outcomes 1
expect_status 3
expect_stdout_has "Incomplete: stopped by an interrupt"

test_case "a count beyond 64 bits keeps all its digits"
cat >rounds.aw <<'END'
async fn say(word): print(word)
async fn main():
  for round in range(64):
    a = spawn say("a"); b = spawn say("b")
    await a; await b
END
run "$AWAITLAB" explore rounds.aw -p tokio --max-outcomes 0 --json
expect_stdout_has '"count": "18446744073709551616"'

test_case "a deadlock says who waits, even when it is not listed"
run "$AWAITLAB" explore "$ROOT/tests/programs/never.aw" -p trio --max-outcomes 0
expect_stdout_has "waiting [deadlock]"
expect grep -q 'main.*line 3' "$STDOUT"

test_case "runs that can go on for ever are found, but not those that only starve a task"
cat >spin.aw <<'END'
done = false
async fn finish(): done = true
async fn main():
  t = spawn finish()
  while not done:
    print("waiting")
    await yield_now()
END
run "$AWAITLAB" explore spin.aw -p tokio --max-outcomes 3 --json
expect_stdout_has '"count": "infinite", "endless": "never"'
printf 'async fn main():\n  while true: await sleep(1)\n' >forever.aw
run "$AWAITLAB" explore forever.aw -p js
expect_status 0
expect_stdout_has "a loop that has no way out"

test_case "the reductions keep the moment at which a shared generator runs"
cat >shared.aw <<'END'
stream = ones()
async fn ones():
  await yield_now()
  yield 1
async fn ask():
  with lock: pass
  print(try await stream.next() catch e -> "busy")
lock = sync_mutex()
async fn main():
  t = spawn ask()
  with lock: await (async fn(): 0)()
  with lock: first = await stream.next()
  await t
END
run "$AWAITLAB" explore shared.aw -p smol --find busy
expect_status 0
run "$AWAITLAB" explore shared.aw -p smol --set suspension=static --find busy
expect_status 1

test_case "and an orderly exit that comes ahead of a fatal error"
cat >fatal.aw <<'END'
async fn nap(): print(try await sleep(1) catch e -> e)
async fn main():
  t = spawn nap()
  throw "boom"
END
run "$AWAITLAB" explore fatal.aw -p csharp --find cancelled --set eagerness=semi-eager \
    --set destruction=cancelled --set propagation=fatal --set awareness=aware
expect_status 0
