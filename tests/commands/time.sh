#!/bin/sh
# Time passes while a program is busy. tests/programs/time/ has the loops that a search finishes.
. "$(dirname "$0")/../lib.sh"

# poll_for SECONDS LOOP: a flag is set after that long, while main runs the loop and then prints it.
poll_for() {
    printf 'done = false\nasync fn finish():\n  await sleep(%s); done = true\n' "$1"
    printf 'async fn main():\n  t = spawn finish(); n = 0\n  %b\n  print(done)\n  await t\n' "$2"
}

test_case "where the result depends on the computer's speed, both are listed and replay"
poll_for 0.001 'for i in range(20000):\n    if done: break\n    await yield_now()' >bounded.aw
for profile in asyncio tokio; do
    run "$AWAITLAB" explore bounded.aw -p $profile
    expect_status 0
    expect_equal "$(grep -x 'true\|false' "$STDOUT" | xargs)" "true false"
    expect_equal "$(sed -n 's/^ *--schedule //p' "$STDOUT" | while read -r schedule; do
        "$AWAITLAB" run bounded.aw -p $profile --schedule "$schedule"
    done | xargs)" "true false"
done

test_case "poll-time says how long the turns take"
poll_for 0.01 'for i in range(10000): await yield_now()' >medium.aw
run "$AWAITLAB" run medium.aw -p asyncio
expect_stdout true
run "$AWAITLAB" run medium.aw -p asyncio --set poll-time=100
expect_stdout false

test_case "a loop that counts its turns ends too, and a search says that it cannot list every count"
poll_for 0.1 'while not done: n += 1; await yield_now()' >counting.aw
for profile in asyncio trio csharp swift tokio smol; do
    run "$AWAITLAB" run counting.aw -p $profile
    expect_stdout true
done
run "$AWAITLAB" explore counting.aw -p asyncio --max-states 1000
expect_status 3

test_case "a trace and a seeded run of a poll end as the plain run does"
poll_for 60 'while not done: await yield_now()' >flag.aw
for profile in trio tokio; do
    run "$AWAITLAB" trace flag.aw -p $profile --level decisions
    expect_stdout_has "Ending: ok"
    run "$AWAITLAB" run flag.aw -p $profile --seed 1
    expect_stdout true
done

test_case "a task that polls does not starve the long computation that it waits for"
cat >starving.aw <<'END'
done = false; n = 0
async fn work():
  for i in range(1500000): n += 1
  done = true
async fn poll():
  while not done: await yield_now()
async fn main():
  a = spawn work(); b = spawn poll()
  print(await timeout(20, b, "late"))
END
run "$AWAITLAB" run starving.aw -p tokio --max-steps 20M
expect_stdout none

test_case "a wait that the clock can no longer count stops the run at a limit"
printf 'async fn main():\n  await sleep(1e30)\n  await sleep(1)\n' >far.aw
run "$AWAITLAB" run far.aw -p js --json
expect_status 3
expect_stdout_has '"line": 3, "limit": "clock"'
run "$AWAITLAB" trace far.aw -p js
expect_stdout_has " 1e+30 "

test_case "diff gives each profile its whole limit, though the first run is endless"
cat >count.aw <<'END'
done = false
async fn wake():
  await sleep(0.02); done = true
async fn main():
  t = spawn wake()
  turns = 0
  while not done:
    turns += 1
    await yield_now()
  print("done")
END
run "$AWAITLAB" diff count.aw -p js,tokio --max-steps 5M --max-states 2000
expect_stdout_has "done  "
expect_stdout_has "[limit: steps]  js"
