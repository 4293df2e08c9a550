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
