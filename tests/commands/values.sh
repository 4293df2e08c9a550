#!/bin/sh
# What the programs of tests/programs/values/ and library/ cannot check: seeds, traces and memory.
. "$(dirname "$0")/../lib.sh"

test_case "a seed reaches every value of a choice, and the default is the first"
echo 'fn main(): print(choose(range(200)) / 100)' >wide.aw
run "$AWAITLAB" run wide.aw -p asyncio
expect_stdout 0
for seed in $(seq 16); do "$AWAITLAB" run wide.aw -p asyncio --seed "$seed" 2>/dev/null; done >seen
expect_equal "$(sort -u seen | xargs)" "0 1"

test_case "a schedule records a choice, and a trace shows it"
echo 'fn main(): print(choose("a", "b", "c"))' >pick.aw
schedule=$("$AWAITLAB" explore pick.aw -p tokio --find c | grep -o 'v2:[^ ]*' | head -1)
run "$AWAITLAB" run pick.aw -p tokio --schedule "$schedule"
expect_stdout c
run "$AWAITLAB" trace pick.aw -p tokio --schedule "$schedule"
expect_stdout_has "choose c"

test_case "cycles through maps and records are freed"
cat >cycles.aw <<'END'
fn main():
  for i in range(1_500_000):
    m = {}
    m["r"] = {map = m}
  print("done")
END
run "$AWAITLAB" run cycles.aw -p asyncio --max-memory 100M
expect_stdout "done"

test_case "an error that no clause takes keeps the line of its throw"
cat >passed.aw <<'END'
fn main():
  try:
    throw "boom"
  catch Timeout: pass
END
run "$AWAITLAB" run passed.aw -p asyncio
expect_stderr_has "passed.aw:3:5: error:"

cat >stuck.aw <<'END'
async fn main():
  q = queue()
  print(try q.get_nowait() catch e -> e)
  await q.get()
END
for profile in asyncio js tokio; do
    test_case "under $profile, the library shows only the program's lines"
    run "$AWAITLAB" run stuck.aw -p "$profile"
    expect_stderr_has "waits at line 4 in get()"
    "$AWAITLAB" trace stuck.aw -p "$profile" --format json >trace.json
    expect_equal "$(grep -o '"line":[0-9][0-9]*' trace.json | grep -v ':[1-4]$')" ""
    expect_equal "$(grep -c try_get trace.json)" 0
    { yes s | head -20 && echo tasks; } | "$AWAITLAB" step stuck.aw -p "$profile" >stepped
    expect_equal "$(grep 'waits for .*, in ' stepped | grep -cv ':4$')" 0
    expect grep -q 'waits for an event, in ' stepped
done

test_case "check finds nothing in the library"
for program in "$ROOT"/tests/programs/library/wait-*.aw; do
    run "$AWAITLAB" check "$program"
    expect_stderr ""
done

# says STATEMENTS MESSAGE: as the body of `main`, they give that message.
says() {
    printf 'error Refused\nasync fn job(): return {x = 1}\nasync fn bad(): throw Refused("no")\nasync fn main():\n  %s\n' "$1" >says.aw
    run "$AWAITLAB" run says.aw -p asyncio
    expect_stderr_has "$2"
}

test_case "an uncaught error shows its kind, which is no part of the outcome"
says 'await bad()' "uncaught error: Refused: no"
run "$AWAITLAB" run says.aw -p asyncio --json
expect_stdout_has '"error": "no"'
says 'throw Refused()' "uncaught error: Refused
"

test_case "an uncaught group names the catch that did not look inside it"
says 'scope:
    try:
      scope: spawn bad()
    catch Timeout: pass
    catch Refused: pass' "uncaught error: an ErrorGroup holding Refused: no"
expect_stderr_has "the \`catch Refused\` at line 9 does not look inside a group; write \`catch* Refused\`"
says 'try:
    scope: spawn bad(); spawn bad()
  catch Timeout: pass' "an ErrorGroup of 2 errors, starting with Refused: no"
expect_equal "$("$AWAITLAB" run says.aw -p asyncio 2>&1 | grep -c 'catch\*')" 0

test_case "the library's messages name what the program wrote"
says 'len(queue())' "not a queue"
says 'await condition().send(1)' "a condition has no method \`send\`"
says 'throw queue()' "uncaught error: <queue>"
says 'if queue().empty: pass' "warning: \`empty\` is a method of a queue"
says 'await fail_after(job(), 1)' "fail_after needs a number of seconds, not a coroutine"
says 'await fail_after(1, await job())' "fail_after needs a call of an async function"
says 'await until(token(), 1)' "until needs a call of an async function"
says 'await wait_first(job())' "wait_first needs two or more operations, or one list"
says 'await wait_all(job())' "wait_all needs two or more operations, or one list"
says 'on_done(job(), fn(): 1)' "on_done passes one argument, but fn takes 0"

test_case "a message says what to write instead"
says 'print(job().x)' "a coroutine has no field \`x\`; await it first"
says 'print({"x": 1}.x)' "for a key, write \`m[\"key\"]\`"
says 'print({x = 1}["x"])' "for a field, write \`r.field\`"
says 'try: throw 404
  catch Error as e: print(e.message)' "write \`str(e)\` for its text"
says 'resolve, reject, p = promise()' "has no reject; resolve with the error"

test_case "a clause that an earlier one hides gets a warning"
says 'try: pass
  catch Error: pass
  catch Cancelled: pass
  catch Refused: pass' "says.aw:8:3: warning: this clause never runs, since the one for \`Error\` on line 6"
expect_equal "$("$AWAITLAB" run says.aw -p asyncio 2>&1 | grep -c warning)" 1
