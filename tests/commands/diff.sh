#!/bin/sh
# `diff` and `why`.
. "$(dirname "$0")/../lib.sh"

dimensions=$ROOT/corpus/dimensions
cp "$dimensions/background-write.aw" write.aw

# explains FILE FROM TO SETTINGS LINE
explains() {
    run "$AWAITLAB" why "$1" "$2" "$3" --json
    expect_status 0
    expect_stdout_has "\"settings\": {$4}, \"line\": $5, \"difference\": \"settings\", \"smallest\": true"
}

test_case "why names the fewest settings, and the line"
explains write.aw swift trio '"destruction": "awaited"' 8
explains write.aw csharp js '"destruction": "awaited"' null
explains write.aw tokio smol '"reference-strength": "weak"' 8
explains write.aw tokio trio '"extent": "dynamic", "destruction": "awaited"' 8
expect_stdout_has "leave_behind waits for slow_write"

test_case "each dimension's program is explained by that dimension"
explains "$dimensions/eagerness.aw" asyncio js '"eagerness": "eager"' 6
explains "$dimensions/suspension.aw" csharp js '"suspension": "static"' 6
explains "$dimensions/persistence.aw" asyncio trio '"persistence": "persistent"' 4

test_case "a trait explains what no dimension does"
explains write.aw asyncio smol '"weak-task-ends": "handle-dropped"' 8

test_case "where no decision shows, why claims no more than the outputs do"
printf 'async fn say(): print(worker())\nasync fn main(): await spawn say()\n' >which.aw
run "$AWAITLAB" why which.aw asyncio tokio --json
expect_stdout_has '"sentence": "the output first differs here"'
printf '%s\n' 'up = false' 'async fn lift(): up = true' 'async fn main():' '  t = spawn lift()' \
    '  while not up: pass' '  print("up")' >spin.aw
run "$AWAITLAB" diff spin.aw -p smol,asyncio --format csv
expect_stdout_has "the run does not get as far as this line"

test_case "the runs part where one of them lacks a construct"
printf 'async fn nap(): await sleep(1)\nasync fn main():\n  cancel spawn nap()\n' >lack.aw
explains lack.aw js tokio '"awareness": "unaware"' 3

test_case "when trials are costly, why says that it has only minimised"
cat >costly.aw <<'END'
async fn slow():
  await sleep(2)
  print("B")
async fn start():
  t = spawn slow()
async fn main():
  for i in range(500000): pass
  await start()
  print("C")
END
run "$AWAITLAB" why costly.aw tokio trio --json
expect_stdout_has '"settings": {"extent": "dynamic", "destruction": "awaited"}, "line": 5'
expect_stdout_has '"smallest": false'

test_case "why says when there is no difference, or only a schedule"
run "$AWAITLAB" why write.aw asyncio tokio
expect_stdout_has "No difference"
cat >tie.aw <<'END'
async fn after_one(word):
  await sleep(1)
  print(word)
async fn main():
  a = spawn after_one("a"); b = spawn after_one("b")
  await a; await b
END
printf 'base = tokio\nusual-ties = oldest\n' >oldest.ini
printf 'base = csharp\nusual-ties = newest\n' >newest.ini
run "$AWAITLAB" why tie.aw oldest.ini newest.ini
expect_status 0
expect_stdout_has "only a schedule"
run "$AWAITLAB" run tie.aw -p oldest.ini --schedule "$(sed -n 's/^ *--schedule //p' "$STDOUT")"
expect_stdout "$("$AWAITLAB" run tie.aw -p newest.ini)"

test_case "the settings that why gives do turn one outcome into the other"
for program in "$dimensions"/destruction.aw "$dimensions"/direction.aw "$dimensions"/extent.aw; do
    for to in trio js swift tokio smol; do
        sets=$("$AWAITLAB" why "$program" asyncio $to --json |
            sed 's/.*"settings": {\([^}]*\)}.*/\1/; s/"\([a-z-]*\)": /--set \1=/g; s/[",]//g')
        [ -n "$sets" ] || continue
        # shellcheck disable=SC2086 # the options are words
        run "$AWAITLAB" run "$program" -p asyncio $sets
        expect_stdout "$("$AWAITLAB" run "$program" -p $to 2>/dev/null)"
    done
done

test_case "--exit-code compares whole sets"
run "$AWAITLAB" diff write.aw
expect_status 0
run "$AWAITLAB" diff write.aw -p asyncio,tokio --exit-code
expect_status 0
expect_stdout_has "the same possible outcomes"
run "$AWAITLAB" diff tie.aw -p asyncio,oldest.ini --exit-code
expect_status 1
expect_stdout_has "the possible outcomes differ"

test_case "JSON has each profile's usual outcome and set"
run "$AWAITLAB" diff write.aw -p smol,trio --json
expect_stdout_has '{"profiles": {"smol": {"usual": {"output": ["C"], "ending": "ok", "error": null, "schedule": "v2:smol:14582c0a"}, "complete": true'
expect_stdout_has '"count": 2'

test_case "a profile that lacks a construct is marked"
run "$AWAITLAB" diff "$dimensions/awareness.aw"
expect_stdout_has "[unsupported"
expect_stdout_has "js csharp"

test_case "many long lines fit 80 columns, and show where they differ"
cat >long.aw <<'END'
async fn say(word): print("a long line that goes on and on, and then goes on, until its last: " + word)
async fn main():
  for i in range(500): print("line " + i)
  call = say("early")
  await say("late")
  await call
  for i in range(500): print("line " + i)
END
run "$AWAITLAB" diff long.aw -p asyncio,js
expect_stdout_has 'early"'
expect_stdout_has 'late"'
expect_equal "$(sed 's/…/./g' "$STDOUT" | awk 'length > 80')" ""
expect test "$(wc -l <"$STDOUT")" -lt 20

test_case "a task that ticks for ever is explained"
cat >ticker.aw <<'END'
async fn tick():
  while true:
    await sleep(2)
    print("tick")
async fn main():
  t = spawn tick()
  await sleep(3)
END
run "$AWAITLAB" diff ticker.aw -p csharp,js
expect_status 0
expect_stdout_has "destruction = awaited"
expect_stdout_has "Under js, no run ever ends."

test_case "a run that is endless because a due timer never gets its turn says so"
printf '%s\n' 'up = false' 'async fn lift(): await sleep(1); up = true' 'async fn main():' \
    '  t = spawn lift()' '  while not up: await yield_now()' >poll.aw
run "$AWAITLAB" diff poll.aw -p asyncio,js
expect_stdout_has "Under js: A timer is due"
run "$AWAITLAB" explore poll.aw -p js
expect_stdout_has "A timer is due"
run "$AWAITLAB" run poll.aw -p js --max-steps 1M
expect_stderr_has "A timer is due"
run "$AWAITLAB" diff ticker.aw -p js
expect_equal "$(grep -c "timer is due" "$STDOUT")" 0

test_case "a program with no end does not cost a full search for each profile"
printf 'async fn main():\n  n = 0\n  while true:\n    n += 1\n    await yield_now()\n' >count.aw
run "$AWAITLAB" diff count.aw --max-states 64000 --max-steps 1M --json
expect_status 3
expect_equal "$(grep -o '"states": [0-9]*' "$STDOUT" | awk '$2 > 4000')" ""
run "$AWAITLAB" diff count.aw --max-states 100 --max-steps 1000
expect_stdout_has "Incomplete for asyncio"

test_case "only the first search that is too large gets the whole limit"
printf 'async fn say(n): print(n)\nasync fn main():\n  for n in range(24): detach say(n)\n' >many.aw
run "$AWAITLAB" diff many.aw -p tokio,swift --max-states 8000 --max-outcomes 0 --json
expect_status 3
expect_equal "$(grep -o '"states": [0-9]*' "$STDOUT" | xargs)" "states: 8000 states: 2000"

test_case "tables keep a program's text as text"
printf '%s\n' 'fn main(): print("=<b>&\\x")' >markup.aw
run "$AWAITLAB" diff markup.aw --format markdown
expect_stdout_has '\<b\>\&'
run "$AWAITLAB" diff markup.aw --format latex
expect_stdout_has '\textless{}b\textgreater{}\&\textbackslash{}'
echo 'fn main(): print("=1+1")' >formula.aw
run "$AWAITLAB" diff formula.aw -p js --format csv
expect_stdout_has "'=1+1,js,,js: 1"

test_case "a function ends at its last statement, not at a comment after it"
sed '8a\
  // and return' write.aw >commented.aw
explains commented.aw swift trio '"destruction": "awaited"' 8
