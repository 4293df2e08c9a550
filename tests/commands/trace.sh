#!/bin/sh
# `trace` as text, JSON and Perfetto's format, and the options that choose its runs.
. "$(dirname "$0")/../lib.sh"

cp "$ROOT/corpus/dimensions/background-write.aw" write.aw
cp "$ROOT/tests/programs/awkward-text.aw" awkward.aw

# The printed lines of a JSON trace on standard output, joined by spaces.
printed() {
    sed -n 's/.*"rule":"Print".*"text":"\([^"]*\)".*/\1/p' "$STDOUT" | paste -sd ' ' -
}

test_case "text marks the inserted steps, and explains each decision"
run "$AWAITLAB" trace write.aw -p swift
expect_status 0
expect grep -Eq '^STEP +TIME +LINE +RULE +main +slow_write#1 +OUTPUT$' "$STDOUT"
expect_equal "$(sed -n 's/^ .* » \([A-Za-z-]*\) .*/\1/p' "$STDOUT" | paste -sd ' ' -)" \
    "Scope-Exit Cancel Suspend"
expect_stdout_has "destruction = cancelled: leave_behind cancels slow_write as it ends; under"
expect_stdout_lacks "$(printf '\033')"

test_case "a cancel that the program wrote is not marked"
run "$AWAITLAB" trace "$ROOT/corpus/dimensions/awareness.aw" -p asyncio
expect grep -Eq '12   Cancel +cancel download#1' "$STDOUT"

test_case "each level adds rules"
run "$AWAITLAB" trace write.aw -p trio --level decisions
expect_stdout_has "Scope-Exit"
expect_stdout_lacks "Signal"
run "$AWAITLAB" trace write.aw -p trio
expect_stdout_has "Signal"
expect_stdout_lacks "Return"
run "$AWAITLAB" trace write.aw -p trio --level all
expect_stdout_has "Return"

test_case "two profiles stand side by side, with the first difference marked"
run "$AWAITLAB" trace write.aw -p swift,trio
expect_status 0
expect_equal "$(grep -A 1 'first difference' "$STDOUT" | grep -c 'destroy.*≠.*wait for')" 1
run "$AWAITLAB" trace awkward.aw -p tokio,smol
expect_stdout_has "The steps shown are the same in both runs."

test_case "side by side, a step of the right half alone is explained"
printf '%s\n' 'async fn work(): pass' 'async fn main(): await spawn work()' >right.aw
run "$AWAITLAB" trace right.aw -p tokio,trio
expect_status 0
expect grep -Eq '^ +│ +scope-exit = gives-way: ' "$STDOUT"

test_case "a Perfetto flow ends at the task's next poll, or at its next step if no polls are shown"
# The start and the finish of each flow, as PHASE:THREAD:MICROSECONDS.
flows() {
    sed -n 's/^{"ph":"\([sf]\)","pid":1,"tid":\([0-9]*\),"ts":\([0-9]*\),.*/\1:\2:\3/p' "$STDOUT" |
        xargs
}
printf '%s\n' 'async fn work(): print("A")' 'async fn main():' '  first = spawn work()' \
    '  await sleep(0)' '  second = spawn work()' '  cancel second' >flows.aw
run "$AWAITLAB" trace flows.aw -p asyncio --format perfetto --level decisions
expect_equal "$(flows)" "s:1:0 f:2:30000 s:1:40000 f:3:80000"
printf '%s\n' 'async fn work(): pass' 'async fn main(): detach work()' >unstarted.aw
run "$AWAITLAB" trace unstarted.aw -p smol --format perfetto
expect_stdout_has '"phrase":"spawn work#1"'
expect_equal "$(flows)" ""
run "$AWAITLAB" trace unstarted.aw -p js --format perfetto
expect_equal "$(flows)" "s:1:20000 f:2:30000"

test_case "many tasks share the columns"
printf '%s\n' 'async fn work(n):' '  await sleep(n)' '  print(n)' 'async fn main():' \
    '  for n in range(40): detach work(n)' '  await sleep(50)' >many.aw
run "$AWAITLAB" trace many.aw -p asyncio
expect_status 0
expect_stdout_has "work#40: "
expect_equal "$(grep -c ' Print ' "$STDOUT")" 40

test_case "--schedule, --find and --seed choose the run"
run "$AWAITLAB" trace write.aw -p smol --json
expect_equal "$(printed)" "C"
run "$AWAITLAB" trace write.aw -p smol --find "A C" --json
expect_equal "$(printed)" "A C"
schedule=$(sed -n 's/.*"schedule":"\([^"]*\)".*/\1/p' "$STDOUT")
run "$AWAITLAB" trace write.aw --schedule v1:smol --schedule "$schedule" --json
expect_equal "$(printed)" "C A C"
expect_stdout_has '"label":"smol/2"'
for seed in 1 2 3 4 5 6; do
    run "$AWAITLAB" trace write.aw -p smol --seed $seed --json
    expect_equal "$(printed)" "$("$AWAITLAB" run write.aw -p smol --seed $seed 2>/dev/null | xargs)"
done

test_case "--find leaves out the profiles that cannot print the text"
run "$AWAITLAB" trace write.aw -p js,trio --find "A B C" --json
expect_status 0
expect_equal "$(printed)" "A B C"
expect_stderr_has "js never prints"
run "$AWAITLAB" trace write.aw -p js --find "B"
expect_status 1
expect_stdout ""

test_case "a recording of a real run is traced in every format"
printf '%s\n' 'async fn main():' '  task = spawn stdin.read_line()' '  await sleep(0.01)' \
    '  print(await task)' >real.aw
if echo typed | "$AWAITLAB" run real.aw -p tokio --real-time --record real.rec 2>&1 |
    grep -q 'built without'; then
    skip "this build has no real time"
else
    for format in text json perfetto dot svg tikz html; do
        run "$AWAITLAB" trace real.aw -p tokio --replay real.rec --format $format
        expect_status 0
        expect_stdout_has typed
    done
    run "$AWAITLAB" trace write.aw -p tokio --replay real.rec
    expect_status 2
    expect_stdout ""
fi

test_case "the ending gives the status"
run "$AWAITLAB" trace "$ROOT/corpus/dimensions/propagation.aw" -p trio
expect_status 1
expect_stdout_has "Ending: error: disk full"
for format in text json perfetto dot svg tikz html; do
    run "$AWAITLAB" trace write.aw -p js --max-steps 5 --format $format
    expect_status 3
    expect grep -Eq 'max-|"limit":"steps"' "$STDOUT"
done

test_case "bad usage is named, and costs no file"
echo precious >kept.json
for options in "--format png" "--level some" "--seed 1 --find A" "-p js --schedule v1:smol" \
    "--schedule nonsense" "--schedule v1:js:9r9" "--replay absent.rec"; do
    # shellcheck disable=SC2086 # the options are words
    run "$AWAITLAB" trace write.aw $options -o kept.json
    expect_status 2
    expect_stderr_has "awaitlab: "
done
expect_equal "$(cat kept.json)" precious
run "$AWAITLAB" trace write.aw -o ./write.aw
expect_status 2
expect cmp write.aw "$ROOT/corpus/dimensions/background-write.aw"

test_case "the ending of -o chooses the format"
run "$AWAITLAB" trace write.aw -p js -o kept.json
expect_stdout ""
expect_has kept.json '{"format":"awaitlab-trace","version":1,'

test_case "a program's text stays text"
run "$AWAITLAB" trace awkward.aw -p js
"$AWAITLAB" run awkward.aw -p js >lines
expect_equal "$(sed -n 's/.* Print  *print  *//p' "$STDOUT")" "$(cat lines)"
for format in json perfetto; do
    run "$AWAITLAB" trace awkward.aw -p js --format $format
    expect_stdout_has '"text":"a\\N \"q\" 100%"'
    expect_stdout_has '"text":"你好，世界"'
done

test_case "a long trace streams: it begins before the run ends, and stops with its reader"
printf '%s\n' 'async fn main():' '  while true: await yield_now()' >endless.aw
for format in text json perfetto; do
    run sh -c '"$AWAITLAB" trace endless.aw -p js --max-steps 9000000G --format $0 | head -n 50000' $format
    expect_equal "$(wc -l <"$STDOUT")" 50000
done

test_case "side by side, a long run says what it leaves out"
run "$AWAITLAB" trace endless.aw -p js,trio
expect_status 3
expect_stdout_has "Only the first 10,000 steps or 4 MiB of output are compared."

test_case "the manual lists every rule"
sed -n 's/^ *R([A-Z_]*, "\([A-Za-z-]*\)".*/\1/p' "$ROOT/src/state/event.h" >rules
expect test -s rules
while read -r rule; do
    expect_has "$ROOT/docs/traces.md" "\`$rule\`"
done <rules
